import type { VNode } from "preact";
import type { ReportView } from "../../contract/arena/schemas.js";
import { formatNumber, formatPercent } from "../language.js";
import { useSolverTitles } from "../noel/solvers.js";
import { findings, t } from "./messages.js";
import { ScoreFigures } from "./score-figures.js";
import { SlipCharts } from "./slip-charts.js";
import { Verdict } from "./verdict.js";

/** For a run of which at least one game has ended. */
export function Scores({ view }: { view: ReportView }): VNode {
  const { titleOf } = useSolverTitles();
  const baselines = view.baselines.map((baseline) => ({ ...baseline, title: titleOf(baseline.solver) }));
  const figures: [keyof typeof t.figures, string][] = [
    ["efficiency", view.efficiency === null ? "–" : formatPercent(view.efficiency)],
    ["impossible", formatNumber(view.impossibleGuesses)],
    ["wasted", formatNumber(view.wastedGuesses)],
    ["invalid", formatNumber(view.invalidGuesses)],
  ];
  const players = [
    { ...view, label: view.agent, games: view.played },
    ...baselines.map(({ title, games, solved, mean }) => ({ label: title, games, solved, mean })),
  ];
  const scores = <ScoreFigures maxGuesses={view.maxGuesses} players={players} controls={view.controls} />;
  if (view.task === "deduce") return scores;
  return (
    <>
      <section class="card stack">
        {baselines.map((baseline) => (
          <Verdict key={baseline.solver} {...baseline} a={view.agent} b={baseline.title} />
        ))}
        {view.status === "done" && <small class="muted">{findings.pValue}</small>}
      </section>
      {scores}
      {view.impossibleGuesses > 0 && <SlipCharts runs={[{ ...view, label: view.agent }]} />}
      <dl class="card scores">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt>{t.figures[name][0]}</dt>
            <dd class="score">{figure}</dd>
            <dd class="muted">{t.figures[name][1]}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
