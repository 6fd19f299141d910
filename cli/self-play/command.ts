import { resolve } from "node:path";
import type { z } from "zod";
import { codeOf } from "../../contract/noel/code-field.js";
import { describeSession } from "../../contract/noel/describe.js";
import { newSelfPlay } from "../../contract/noel/input.js";
import { solverSetup, startSelfPlay } from "../../contract/noel/start.js";
import { validate } from "../../contract/validate.js";
import type { Assignment } from "../../core/benchmark/own-games.js";
import { randomSecret } from "../../core/noel/actions.js";
import type { Turn } from "../../core/noel/answer.js";
import { pack } from "../../core/noel/code.js";
import { type Explanation, explain } from "../../core/noel/explain.js";
import { recount } from "../../core/noel/grade.js";
import type { Session } from "../../core/noel/session.js";
import { roundTo, sumOf } from "../../core/numbers.js";
import { pathOf, spelt } from "../bench/replay.js";
import { randomSeed } from "../flags.js";
import { grid } from "../grid.js";
import { handInsOf } from "../hand-ins/folder.js";
import { checkInterpreters } from "../own-solver/launch.js";
import { playProgram, type SolverOptions } from "../own-solver/play.js";
import { isPath, type Program, programAt, programFor, withOwnNames } from "../own-solver/program.js";
import { bar, grouped, printable, printJson, UserError } from "../terminal.js";

function explained(
  turn: Turn,
  row: number,
  { classes, bits, largestClass, alternatives, candidates }: Explanation,
): string {
  const codes = sumOf(classes, (each) => each.codes);
  if (codes === 1) return `Guess ${row}, ${turn.guess}: only ${candidates?.[0]} was left.`;
  const bars = classes.map(({ tooSmall, tooLarge, codes: count }) => {
    const came = tooSmall === turn.tooSmall && tooLarge === turn.tooLarge ? "  ← the answer" : "";
    return `  ${tooSmall} too small, ${tooLarge} too large  ${bar(count, largestClass, 24)} ${grouped(count)}${came}`;
  });
  const others = alternatives.map(
    (other) => `${other.guess} (${other.bits.toFixed(2)} bits, at most ${grouped(other.largestClass)})`,
  );
  return [
    `Guess ${row}, ${turn.guess}: ${bits.toFixed(2)} bits. Of ${grouped(codes)} codes, it leaves at most ${grouped(largestClass)}.`,
    ...bars,
    ...(candidates ? [`  Codes left: ${candidates.join(" ")}`] : []),
    alternatives[0]?.bits >= bits + 0.005
      ? `  The most informative guess, ${alternatives[0].guess}, offered ${alternatives[0].bits.toFixed(2)} bits.`
      : "  No guess offered more.",
    `  Alternatives: ${others.join(", ")}`,
  ].join("\n");
}

interface Options extends SolverOptions {
  readonly json?: boolean;
  readonly explain?: boolean;
  readonly solver?: string;
  readonly solverCommand?: string;
  readonly folder?: string;
}

async function programOf({ solver = "", solverCommand, folder, protocol }: Options): Promise<Program | undefined> {
  if (solverCommand) return programFor(solverCommand);
  if (!folder) return isPath(solver) ? withOwnNames([programAt(solver)])[0] : undefined;
  const { handIns } = await handInsOf(folder, protocol);
  const versions = withOwnNames(handIns).flatMap((each) =>
    each.entries.map((entry) => ({ ...each, entries: [entry] })),
  );
  const handIn = versions.find((version) => resolve(pathOf(folder, version)) === resolve(spelt(solver)));
  if (!handIn) throw new UserError(`with --folder, --solver must be the path of a hand-in's program in ${folder}`);
  return handIn;
}

async function ownGame(program: Program, input: z.output<typeof newSelfPlay>, options: Options): Promise<Session> {
  const setup = solverSetup(input, randomSeed());
  const secret = codeOf("secret", input.secret, input) ?? randomSecret(setup.seed ?? randomSeed(), setup);
  const assignment: Assignment = {
    ...setup,
    timing: "cold",
    secrets: Int32Array.of(pack(secret)),
    traced: 1,
    seedOf: () => setup.seed ?? "",
  };
  checkInterpreters([program]);
  const { traces, failures } = await playProgram(program, assignment, "in order", { ...options, isVerbose: true });
  if (failures.length > 0) throw failures[0].failure;
  const [trace] = traces;
  const turns = trace.turns.map((turn, i) => ({
    ...turn,
    searchMs: roundTo(4, trace.ms[i] ?? 0),
    source: i === 0 && setup.firstGuess ? ("given" as const) : ("search" as const),
  }));
  return { ...setup, mode: "self-play", secret, turns: recount(turns, setup) };
}

export async function selfPlay(options: Options): Promise<void> {
  const {
    json,
    explain: explains,
    solver,
    solverCommand,
    folder,
    protocol,
    solverTimeout,
    startupTimeout,
    ...fields
  } = options;
  const own = await programOf(options);
  const input = validate(newSelfPlay, { ...fields, solver: own ? undefined : solver, timing: "cold" });
  const session = own ? await ownGame(own, input, options) : startSelfPlay(input, randomSeed());
  const view = describeSession(session, "en");
  const name = own?.name ?? view.solver;
  const turns = view.turns.map((turn, i) => ({
    ...turn,
    explanation: explains ? explain(view, view.turns.slice(0, i), turn.guess) : undefined,
  }));
  if (json) {
    printJson({ ...view, solver: name, turns });
    return;
  }
  if (explains) console.log("Each bit of information halves the codes left, on average.\n");
  for (const [i, turn] of turns.entries())
    if (turn.explanation) console.log(`${explained(turn, i + 1, turn.explanation)}\n`);
  console.log(grid(view, "en"));
  console.log(
    `${view.message} Solver ${printable(name ?? "")}, ${view.searchMs.toFixed(3)} ms of search, seed ${printable(view.seed ?? "")}`,
  );
}
