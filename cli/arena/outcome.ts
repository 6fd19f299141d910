import { diagnosed } from "../../core/arena/diagnosis.js";
import { type Analysis, analyse, type Standing, standingOf } from "../../core/arena/report.js";
import { type ArenaGame, baselinePlayer, close, guess, type Run, UNTOUCHED } from "../../core/arena/run.js";
import { type Transcript, transcriptOf } from "../../core/arena/transcript.js";
import { wilson } from "../../core/benchmark/statistics.js";
import { readCode } from "../../core/noel/code.js";
import { range, roundTo, sumOf } from "../../core/numbers.js";
import { isRefusal } from "../../core/refusal.js";
import { reasonToGiveUp } from "./attempts.js";
import { withoutCredentials } from "./credentials.js";
import { digestOf, type FinalReport, type Result } from "./entries.js";
import { historyLines } from "./prompt.js";
import type { Reply, RunFile } from "./run-file.js";

export interface Usage {
  readonly replies: number;
  readonly cutOff: number;
  /** The replies that played nothing, and that the model was asked about. */
  readonly askedAgain: number;
  /** Null if the provider never said. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  /** Summed over the replies, some of which came at the same time. */
  readonly seconds: number;
  readonly servedModels: string[];
}

/** `usage` is null for a run that is known only by its link. */
export type CommandReport = Omit<FinalReport, keyof Standing> &
  Standing & { readonly failedGames: number[]; readonly usage: Usage | null };

function usageOf(replies: readonly Reply[]): Usage {
  const tokens = (kind: "input" | "output"): number | null =>
    replies.some((reply) => reply.tokens) ? sumOf(replies, (reply) => reply.tokens?.[kind] ?? 0) : null;
  return {
    replies: replies.length,
    cutOff: replies.filter(({ isCutOff }) => isCutOff).length,
    askedAgain: replies.filter(({ attempt }, i) => attempt > 1 && !replies[i - 1].isCutOff).length,
    inputTokens: tokens("input"),
    outputTokens: tokens("output"),
    seconds: roundTo(3, sumOf(replies, ({ ms }) => ms) / 1000),
    servedModels: [...new Set(replies.map(({ servedModel }) => servedModel).filter((model) => model != null))].sort(),
  };
}

/** An earlier release's report, without the field that has gone and with those that it lacks. */
function inTodaysForm(stored: FinalReport): FinalReport {
  const { impossibleByChance: _, ...report } = stored as FinalReport & { impossibleByChance?: unknown };
  return withPublicMetadata({ ...report, task: report.task ?? "play", taskVersion: report.taskVersion ?? 1 });
}

/** Earlier releases put credentials among the parameters in a run's metadata. */
export function withPublicMetadata(report: FinalReport): FinalReport {
  const { params } = Object(report.metadata);
  return params ? { ...report, metadata: { ...Object(report.metadata), params: withoutCredentials(params) } } : report;
}

/** A finished run, as this release shows it. */
export interface Outcome {
  readonly report: CommandReport;
  readonly games: Transcript[];
  readonly scores: number[];
  readonly refusals: Record<string, string>;
}

/** The figures of a run's first games, as if it had had no others. */
export function figuresOf(
  run: Omit<Run, "seed">,
  { games, scores }: Pick<Outcome, "games" | "scores">,
  count: number,
): Standing & Analysis & { games: number; solved: number; solveRateCi95: number[] } {
  const first = games.slice(0, count);
  const solved = first.filter(({ status }) => status === "solved").length;
  const standing = standingOf(
    { ...run, games: count },
    scores.slice(0, count),
    first.map(({ baselines }) => baselines),
  );
  return { games: count, solved, solveRateCi95: wilson(solved, count), ...standing, ...analyse(run, first) };
}

/** The verdicts and the diagnosis are worked out here, since an earlier release may have written the result. */
export function outcomeOf(result: Result, file?: RunFile): Outcome {
  const { scores, refusals = {} } = result;
  const report = inTodaysForm(result.report);
  const run = { ...report, seed: report.seed ?? "" };
  const playBaselines = baselinePlayer(run);
  const games = range(1, scores.length + 1).map((number) => {
    // A result of format 1 has no transcripts, so its replies are played again.
    const game =
      result.games?.[number - 1] ?? transcriptOf(run, number, replay(run, number, file?.replies(number) ?? []));
    const given = game.given ?? [];
    return {
      ...game,
      given,
      turns: diagnosed(game.turns, given),
      baselines: playBaselines(number, game.baselines ?? undefined),
    };
  });
  const added = {
    agent: file?.starts.at(-1)?.label ?? report.agent,
    ...figuresOf(run, { games, scores }, scores.length),
    failedGames: games.filter(({ endedBy }) => endedBy === "refused").map(({ game }) => game),
    usage: file ? usageOf(file.replies().filter(({ game }) => game <= scores.length)) : null,
  };
  return { report: { ...report, ...added }, games, scores, refusals };
}

function replay(run: Run, number: number, replies: readonly Reply[]): ArenaGame {
  let game = UNTOUCHED;
  for (const { guess: code, history } of replies) {
    const isPlayed =
      code !== null && "code" in readCode(code, run) && history === digestOf(historyLines({ ...game, given: [] }));
    const next = isPlayed ? guess(run, number, game, code) : game;
    if (!isRefusal(next)) game = next;
  }
  const last = replies.filter(({ turn }) => turn > game.turns.length);
  return close(run, game, reasonToGiveUp(run, last));
}
