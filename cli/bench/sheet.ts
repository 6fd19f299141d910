import type { JobDescription } from "../../contract/benchmarks/schemas.js";
import type { Played } from "../../core/benchmark/own-games.js";
import { gameCount, type NoelPlan, secretsOf } from "../../core/benchmark/plan.js";
import { ranked } from "../../core/benchmark/results.js";
import { gameSeed } from "../../core/chance.js";
import { DEFAULT_SIZE, pack, type Size, unpack } from "../../core/noel/code.js";
import { roundTo, total } from "../../core/numbers.js";
import { formatRows } from "../../core/rows.js";
import type { Program } from "../own-solver/program.js";
import { printable } from "../terminal.js";

/** A solver's row of the mark sheet. */
export interface Mark {
  readonly solver: string;
  readonly status: "ok" | "failed" | "missing";
  readonly rank?: number;
  readonly games: number;
  readonly solved: number;
  readonly mean?: number;
  readonly worst?: number;
  readonly message: string;
  readonly secret?: string;
  readonly replay?: string;
}

/** Each with its width in a workbook. */
const COLUMNS = {
  solver: 28,
  status: 9,
  rank: 6,
  games: 8,
  solved: 8,
  mean: 9,
  worst: 7,
  message: 80,
  secret: 9,
  replay: 120,
};

export interface Marking {
  readonly plan: NoelPlan<string>;
  readonly programs: readonly Program[];
  /** Of the programs that have finished, by name. */
  readonly played: ReadonlyMap<string, Played>;
  readonly protocol: string;
  readonly folder?: string;
}

const quoted = (word: string): string => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function replayOf({ plan, programs, protocol, folder = "" }: Marking, solver: string, secret: string): string {
  const program = programs.find(({ name }) => name === solver);
  const secretOf = secretsOf(plan.seed, plan);
  let game = 1;
  while (secretOf(game) !== pack(secret)) game++;
  const flags = {
    folder: program?.files && folder,
    solver: program ? program.path : solver,
    "solver-command": program?.command,
    protocol: program && protocol !== "json" && protocol,
    secret,
    length: plan.length !== DEFAULT_SIZE.length && plan.length,
    base: plan.base !== DEFAULT_SIZE.base && plan.base,
    "first-guess": plan.firstGuess,
    seed: gameSeed(plan.seed, game),
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => (value ? `--${flag} ${quoted(String(value))}` : []));
  return `npx marbles-noel self-play ${words.join(" ")} --explain`;
}

interface Score extends Pick<Mark, "solver" | "status" | "solved" | "secret"> {
  readonly totalGuesses: number;
  readonly max: number;
  readonly reason?: string;
}

function scoreOf(program: Program, { columns, failures: [failure] }: Played, { length }: Size): Score {
  const guesses = columns[`${program.name}.guesses`] ?? new Uint8Array();
  const max = [...new Set(guesses)].reduce((most, count) => Math.max(most, count), 0);
  const hardest = columns.secret?.filter((_, row) => guesses[row] === max).sort()[0];
  return {
    solver: program.name,
    status: program.unfit?.status ?? (failure ? "failed" : "ok"),
    solved: guesses.filter(Boolean).length,
    totalGuesses: total(guesses),
    max,
    reason: failure?.reason,
    secret: failure ? failure.secret : unpack(hardest, length),
  };
}

/** A row for each solver that has finished, in the order of the plan. `results` are needed for the built-in ones. */
export function marksOf(marking: Marking, results: JobDescription["results"] = []): Mark[] {
  const { plan, programs, played } = marking;
  const scores = plan.solvers.flatMap((name): Score[] => {
    const [program, games] = [programs.find((each) => each.name === name), played.get(name)];
    if (program && games) return [scoreOf(program, games, plan)];
    return results.flatMap((result) =>
      "solver" in result && result.solver === name
        ? { ...result, status: "ok", solved: result.games, secret: result.hardest[0] }
        : [],
    );
  });
  const ranking = ranked(scores.filter(({ status }) => status === "ok"));
  return scores.map(({ solver, status, solved, totalGuesses, max, reason, secret }) => ({
    solver,
    status,
    rank: ranking.find((each) => each.solver === solver)?.rank,
    games: gameCount(plan),
    solved,
    mean: solved > 0 ? roundTo(4, totalGuesses / solved) : undefined,
    worst: solved > 0 ? max : undefined,
    message: reason ?? `needed ${max} guesses in its hardest game`,
    secret,
    replay: secret && replayOf(marking, solver, secret),
  }));
}

/** Excel takes a CSV for UTF-8 only with a byte-order mark, which some other readers take for text. So only accents bring one. */
export const markFor = (text: string): string => (/[^\0-~]/.test(text) ? "\ufeff" : "");

export async function sheetOf(marks: readonly Mark[], name: string): Promise<string | Buffer> {
  const head = Object.keys(COLUMNS) as (keyof Mark)[];
  // A workbook's XML cannot hold control characters, and a CSV may be shown in a terminal.
  const rows = marks.map((mark) =>
    head.map((column) => (typeof mark[column] === "string" ? printable(mark[column]) : mark[column])),
  );
  if (!/\.xlsx$/i.test(name)) {
    const csv = await formatRows([head, ...rows], "csv", false);
    return markFor(csv) + csv;
  }
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const cells = rows.map((row) =>
    row.map((value) => (typeof value === "string" ? { value, type: String, format: "@" } : (value ?? null))),
  );
  const columns = Object.values(COLUMNS).map((width) => ({ width }));
  const title = head.map((value) => ({ value, fontWeight: "bold" as const }));
  return writeWorkbook([title, ...cells], { sheet: "Marks", columns, stickyRowsCount: 1 }).toBuffer();
}
