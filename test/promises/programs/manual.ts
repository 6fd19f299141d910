// A program that uses each name of docs/library.md and of the construct, as the manual shows it, and no other.
import { Stack } from "aws-cdk-lib";
import { RetentionDays } from "aws-cdk-lib/aws-logs";
import { arena, benchmark, isRefusal, marbles, noel } from "marbles-noel";
import { MarblesNoel } from "marbles-noel/cdk";

const players = [{ open: true, exclusive: true }, { computer: marbles.LEVELS[0] }] as const;
const game = marbles.start({ maxTake: 3, lastMarble: "loses", players, seed: "", marbles: 9, turnSeconds: 60 });
const seat = marbles.seatToMove(game);
export const games: (typeof game)[] = [
  marbles.move(game, seat, 1, 0),
  marbles.join(game, seat, "Ana"),
  marbles.undo(game, 0),
  marbles.resign(game, seat),
  marbles.applyClock(game, 0),
  marbles.rematch(game, ""),
].flatMap((next) => (isRefusal(next) ? [] : [next]));
export const phase: "waiting" | "playing" | "finished" = marbles.status(game);
export const hint: { take: number; winning: boolean } | { refused: string } = marbles.hint(game);
export const numbers: (number | null | undefined)[] = [
  ...marbles.legalTakes(game),
  marbles.moves(game)[0].take,
  marbles.outcome(game)?.winner,
  marbles.winningTake(marbles.positionOf(game)),
];

const size = noel.DEFAULT_SIZE;
const setup = { ...size, solver: noel.SOLVER_NAMES[0], seed: "", firstGuess: "00000" };
const tools = { timer: () => 0, cache: new noel.PositionCache() };
const answer: { tooSmall: number; tooLarge: number } = noel.answer("12345", "90210");
const turns = [{ ...answer, guess: "12345" }];
const [theirs, own] = [noel.startComputerGuesses(setup, tools), noel.startPlayerGuesses({ ...size, seed: "" })];
export const statuses: string[] = [
  noel.selfPlay({ ...setup, secret: "90210" }, tools),
  noel.answerPending(theirs, answer, tools),
  noel.correct(theirs, 1, answer, tools),
  noel.undo(theirs, 1),
  noel.guess(own, "00000"),
  noel.reveal(own),
].map((next) => (isRefusal(next) ? next.refused : noel.status(next)));
const solution = noel.solve(setup, turns, tools);
export const codes: (string | undefined)[] = [
  isRefusal(solution) ? undefined : solution.pending?.guess,
  ...noel.candidates(size, turns),
  noel.knownSecret(own),
  noel.BOOK_HASH,
];
export const read: { code: string } | { fault: string } = noel.readCode([0, "4"], size);
export const facts: [boolean, number] = [
  noel.isOver(own),
  noel.wrongTurns(own)[0].turn + noel.MAX_TURNS + noel.codeCount(size) + noel.explain(size, turns, "00000").bits,
];

const lowest: benchmark.OwnSolver = ({ candidates }) => candidates[0];
export const benchmarks: Promise<number>[] = [
  benchmark
    .run({ solvers: [lowest, "best"], games: "all", stateful: true, timer: () => 0 })
    .then(({ results, comparisons, rows }) => results[0].mean + comparisons[0].meanDifference + rows()[0].game),
  benchmark
    .run({ game: "marbles", players: ["random", "casual"], games: 1, seed: "", maxTake: 3, lastMarble: "loses" })
    .then(({ results }) => results[0].winRate),
];
export const isFailure = (error: unknown): boolean => error instanceof benchmark.SolverFailure;

const run = { ...size, games: 2, seed: "", maxGuesses: 20 };
const closed = arena.close(run, arena.UNTOUCHED);
export const scores: (number | null)[] = [arena.score(run, [closed]).mean, arena.gameScore(run, closed)];
export const isRefused: boolean = isRefusal(arena.guess(run, 1, closed, arena.secretOf(run, 1)));
export const standing: "playing" | "solved" | "exhausted" = arena.gameStatus(run, closed);

const product = new MarblesNoel(new Stack(), "Games", {
  requestsPerSecond: 5,
  workerConcurrency: 2,
  logRetention: RetentionDays.ONE_DAY,
  alarmEmail: "",
});
export const outputs: string[] = [
  product.url,
  product.httpApi.apiId,
  product.table.tableName,
  product.operatorKey.secretArn,
  product.alarmTopic.topicArn,
];
