import { type Standing, standingOf } from "../../core/arena/report.js";
import { type ArenaGame, baselinePlayer, close, guess, isOpen, type Run, UNTOUCHED } from "../../core/arena/run.js";
import { type Transcript, transcriptOf } from "../../core/arena/transcript.js";
import { readCode } from "../../core/noel/code.js";
import { roundTo, sumOf } from "../../core/numbers.js";
import { isRefusal } from "../../core/refusal.js";
import { digestOf, type FinalReport, type Result } from "./entries.js";
import { FAILURES_IN_A_ROW } from "./play.js";
import { historyLines } from "./prompt.js";
import type { Reply, RunFile } from "./run-file.js";

export interface Usage {
  readonly replies: number;
  readonly cutOff: number;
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
    inputTokens: tokens("input"),
    outputTokens: tokens("output"),
    seconds: roundTo(3, sumOf(replies, ({ ms }) => ms) / 1000),
    servedModels: [...new Set(replies.flatMap(({ servedModel }) => servedModel ?? []))].sort(),
  };
}

const runIn = ({ report }: Result): Run => ({ ...report, seed: report.seed ?? "" });

/** The intervals are worked out here, since whatever wrote the result may have had an earlier rule. */
export function reportOf(result: Result, file?: RunFile): CommandReport {
  const { report, scores, games } = result;
  const playBaselines = baselinePlayer(runIn(result));
  const needed = scores.map((_, i) => games?.[i].baselines ?? playBaselines(i + 1));
  return {
    ...report,
    agent: file?.starts.at(-1)?.label ?? report.agent,
    ...standingOf(runIn(result), scores, needed),
    failedGames: games?.flatMap(({ game, endedBy }) => (endedBy === "refused" ? game : [])) ?? [],
    usage: file ? usageOf(file.replies()) : null,
  };
}

function replay(run: Run, number: number, replies: readonly Reply[]): ArenaGame {
  let game = UNTOUCHED;
  for (const { guess: code, history } of replies) {
    const isPlayed = code !== null && "code" in readCode(code, run) && history === digestOf(historyLines(game.turns));
    const next = isPlayed ? guess(run, number, game, code) : game;
    if (!isRefusal(next)) game = next;
  }
  const last = replies.filter(({ turn }) => turn > game.turns.length);
  const hasGivenUp = isOpen(run, game) && last.length === FAILURES_IN_A_ROW;
  return close(run, game, hasGivenUp ? (last.every(({ isCutOff }) => isCutOff) ? "cut-off" : "no-code") : undefined);
}

/** A result of format 1 has no transcripts, so its replies are played again. */
export const transcriptIn = (result: Result, number: number, replies: readonly Reply[]): Transcript =>
  result.games?.[number - 1] ?? transcriptOf(runIn(result), number, replay(runIn(result), number, replies));
