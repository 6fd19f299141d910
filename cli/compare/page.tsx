import { Fragment, type VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { range } from "../../core/numbers.js";
import { t } from "../../web/arena/messages.js";
import { ScoreFigures } from "../../web/arena/score-figures.js";
import { SlipCharts } from "../../web/arena/slip-charts.js";
import { GameTranscript } from "../../web/arena/transcript.js";
import { Verdict } from "../../web/arena/verdict.js";
import noelStyle from "../../web/noel/noel.css";
import baseStyle from "../../web/ui/base.css";
import controlsStyle from "../../web/ui/controls.css";
import figuresStyle from "../../web/ui/figures.css";
import { DataTable, Facts } from "../../web/ui/figures.js";
import { figuresOf } from "../arena/outcome.js";
import type { Reply } from "../arena/run-file.js";
import { playRows, scoringRule } from "../arena/summary.js";
import { grouped, printable } from "../terminal.js";
import { type ComparedRun, type Comparison, type Pair, withBaselines } from "./comparison.js";
import pageStyle from "./page.css";
import type { FinishedRun } from "./runs.js";
import { factsOf, notesOnP, scoreTables } from "./tables.js";

/** Of one reply, or of its thinking. The run file has the whole. */
const MOST_CHARACTERS = 4000;

const HEAD = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Noël arena report</title>
<style>${[baseStyle, controlsStyle, figuresStyle, noelStyle, pageStyle].join("")}</style>
</head>
<body><main><div class="column wide">`;

/** The page may be printed to a terminal, so control characters are spelt out too. */
const html = (node: VNode): string => `${renderToString(node).replace(/[^\n\t]+/g, printable)}\n`;

function Words({ text, most = MOST_CHARACTERS }: { text: string; most?: number }): VNode {
  const cut = text.length - most;
  const half = most / 2;
  const shown =
    cut > 0 ? `${text.slice(0, half)}\n[… ${grouped(cut)} characters left out …]\n${text.slice(-half)}` : text;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <pre class="words" dir="auto" tabIndex={0}>
      {shown.replaceAll("\r\n", "\n") || "(nothing)"}
    </pre>
  );
}

function faultOf({ isCutOff, guess }: Reply): string {
  if (isCutOff) return "it was cut off";
  return guess ? `${guess} is no valid code` : "it gave no one code that could be played";
}

function ModelWords({ reply, wasPlayed }: { reply: Reply; wasPlayed: boolean }): VNode {
  const { text, thinking } = reply.words();
  return (
    <div class="reply">
      {!wasPlayed && <small class="muted">Not played, since {faultOf(reply)}:</small>}
      {thinking && (
        <details>
          <summary>Thinking</summary>
          <Words text={thinking} />
        </details>
      )}
      <Words text={text} />
    </div>
  );
}

function Game({ run: { report, games, refusals, file }, number }: { run: FinishedRun; number: number }): VNode {
  const game = games[number - 1];
  const replies = file?.replies(number) ?? [];
  const refusal = refusals[number];
  const wordsAt = (turn: number): VNode => (
    <>
      {replies
        .filter((reply) => reply.turn === turn)
        .map((reply, i, all) => (
          <ModelWords key={reply.id} reply={reply} wasPlayed={turn <= game.turns.length && i === all.length - 1} />
        ))}
      {refusal && turn > game.turns.length && <Words text={refusal} />}
    </>
  );
  return <GameTranscript game={game} size={report} titleOf={(solver) => solver} wordsAt={wordsAt} isStatic />;
}

function Verdicts({ title, pairs, isPlay }: { title: string; pairs: readonly Pair[]; isPlay: boolean }): VNode | null {
  if (pairs.length === 0) return null;
  return (
    <section class="card stack verdicts">
      <h2>{title}</h2>
      {pairs.map((pair, i) => (
        <Verdict key={i} {...pair} omitsMeans={!isPlay} />
      ))}
    </section>
  );
}

function Overview({ comparison, runs }: { comparison: Comparison; runs: readonly FinishedRun[] }): VNode {
  const [first] = runs;
  const betweenRuns = comparison.comparisons;
  const againstSolvers = withBaselines(comparison).pairs.slice(betweenRuns.length);
  const isPlay = first.report.task === "play";
  const shared = Math.min(...runs.map(({ scores }) => scores.length));
  const charted = comparison.runs.map((run, i) => ({ ...run, ...figuresOf(runs[i].report, runs[i], shared) }));

  return (
    <>
      <div class="headline">
        <p class="kicker">Marbles & Noël</p>
        <h1>Noël arena report</h1>
        <p class="lead">
          Each player looks for the same secret codes, and learns only how many digits of a guess are too small and too
          large. {t.tasks[first.report.task]} {scoringRule(first.report)}
        </p>
      </div>
      <Verdicts title="Between the runs" pairs={betweenRuns} isPlay={isPlay} />
      <Verdicts title="Against the solvers" pairs={againstSolvers} isPlay={isPlay} />
      <small class="muted">{[...notesOnP(comparison), t.caveat].join(" ")}</small>
      {comparison.warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      {runs.some(({ scores }) => scores.length > shared) && (
        <p class="muted">The charts show the first {shared} games, which all the runs share.</p>
      )}
      <ScoreFigures
        players={withBaselines({ ...comparison, runs: charted }).players}
        maxGuesses={first.report.maxGuesses}
        controls={charted[0].controls}
      >
        <p class="muted">
          A solver is a program that plays. “original” is a programming lesson's, “random” plays any code that fits, and
          “best” is the strongest that we know.
        </p>
      </ScoreFigures>
      {isPlay && <SlipCharts runs={charted} />}
      <section class="card stack">
        <h2>Scores</h2>
        {scoreTables(comparison).map(({ head, rows }) => (
          <DataTable key={head[0]} label={head[0]} head={head} rows={rows} />
        ))}
      </section>
    </>
  );
}

function RunSettings({ run, release }: { run: ComparedRun; release: string }): VNode {
  const texts = { "System message": run.prompt?.system, "Prompt for each turn": run.prompt?.template };
  const efficiency = run.task === "play" ? playRows(run).slice(0, 1) : [];
  return (
    <Facts title={run.label} facts={[...efficiency, ...factsOf(run), ["Release", release]]}>
      {Object.entries(texts).map(([title, text]) => (
        <Fragment key={title}>
          {text && (
            <details class="fold">
              <summary>{title}</summary>
              <Words text={text} most={Infinity} />
            </details>
          )}
        </Fragment>
      ))}
    </Facts>
  );
}

/** One page that needs no script, server or network. It comes a game at a time, so that a large run fits in memory. */
export function* pageOf(comparison: Comparison, runs: readonly FinishedRun[]): Generator<string> {
  yield HEAD + html(<Overview comparison={comparison} runs={runs} />);
  for (const [i, run] of comparison.runs.entries())
    yield html(<RunSettings run={run} release={runs[i].report.release} />);
  for (const [i, run] of runs.entries()) {
    yield `<section class="card stack">${html(<h2>The games of {comparison.runs[i].label}</h2>)}<div>`;
    for (const number of range(1, run.report.games + 1)) yield html(<Game run={run} number={number} />);
    yield "</div></section>";
  }
  yield "</div></main></body>\n</html>\n";
}
