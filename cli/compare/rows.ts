import type { DownloadFormat } from "../../contract/fields.js";
import { sumOf } from "../../core/numbers.js";
import { type ComparedRun, type Comparison, type Pair, withBaselines } from "./comparison.js";
import type { FinishedRun } from "./runs.js";

// What `compare` gives to spreadsheets and programs.

/** A row for each player, then one for each pair, whose `mean` is `agent`'s minus `versus`'s. */
export function csvRows(comparison: Comparison): object[] {
  const { players, pairs } = withBaselines(comparison);
  const rows: (Partial<ComparedRun> & Partial<Pair>)[] = [
    ...players.map((player) => ({ ...player, a: player.label })),
    ...pairs.map((pair) => ({ ...pair, solved: undefined, mean: pair.meanDifference })),
  ];
  return rows.map(({ a: agent, b: versus, games, solved, mean, ci95, standardError, ...row }) => {
    const { wins, ties, losses, pValue, verdict, adjustedPValue, efficiency, taskVersion, controls } = row;
    const scores = { agent, versus, games, solved, mean, ci95Low: ci95?.[0], ci95High: ci95?.[1], standardError };
    return {
      ...{ ...scores, wins, ties, losses, pValue, verdict, adjustedPValue, efficiency, taskVersion },
      controlChance: controls?.chance,
      controlLastTwo: controls?.lastTwo,
      controlAllButFirst: controls?.allButFirst,
    };
  });
}

/** A row for each guess. `ruledOutBy` numbers the given turns first, so there this guess is turn `given + turn`. */
function turnRows(run: string, { games, model, report }: FinishedRun, format: DownloadFormat): object[] {
  const { task, length, base, seed } = report;
  return games.flatMap(({ game, secret, score, given, turns }) =>
    turns.map(({ guess, tooSmall, tooLarge, bits, bestBits, impossibleBy, remaining, ruledOutBy }, i) => ({
      ...{ run, game, turn: i + 1, guess, tooSmall, tooLarge, bits, bestBits, impossibleBy, remaining, secret },
      ruledOutBy: format === "csv" ? ruledOutBy?.join(" ") : ruledOutBy,
      ...{ model, task, length, base, seed, score, given: given.length },
    })),
  );
}

/** A row for each game, even one with no guess. A run that is known only by its link has no replies to count. */
const gameRows = (run: string, { games, file }: FinishedRun): object[] =>
  games.map(({ game, secret, given, turns, score, status, endedBy }) => {
    const replies = file?.replies(game);
    const hasTokens = replies?.some(({ tokens }) => tokens);
    return {
      ...{ run, game, secret, given: given.length, guesses: turns.length, score, solved: status === "solved", endedBy },
      replies: replies?.length ?? null,
      outputTokens: replies && hasTokens ? sumOf(replies, ({ tokens }) => tokens?.output ?? 0) : null,
    };
  });

/** By the flag that asks for it. */
export const EXPORTS: Record<"turns" | "games", typeof turnRows> = { turns: turnRows, games: gameRows };
