import fc from "fast-check";
import { expect, test } from "vitest";
import { playFairly } from "../../core/benchmark/fair-play.js";
import { playInOrder } from "../../core/benchmark/in-order.js";
import { askFunction } from "../../core/benchmark/own-solver.js";
import { playSharingReplies } from "../../core/benchmark/shared-replies.js";
import { chance } from "../../core/chance.js";
import { benchmark } from "../../core/index.js";
import { pack } from "../../core/noel/code.js";
import { answer, candidates } from "../../core/noel/index.js";

const size = { length: 3, base: 4 };
const fitting = (codes, turns) =>
  codes.filter((code) =>
    turns.every(({ guess, tooSmall, tooLarge }) => {
      const given = answer(guess, code);
      return given.tooSmall === tooSmall && given.tooLarge === tooLarge;
    }),
  );

/** Each makes a fresh instance of a solver, which `step` varies. */
const solvers = {
  "no memory":
    (step) =>
    ({ turns, candidates }) =>
      candidates[(step * (turns.length + 1)) % candidates.length],
  "a counter": (step) => {
    let n = 0;
    return ({ turns, candidates }) => {
      n = turns.length === 0 ? step : n + step;
      return candidates[n % candidates.length];
    };
  },
  "a pool": (step) => {
    let pool = [];
    return ({ turns }) => {
      pool = turns.length === 0 ? candidates(size) : fitting(pool, turns.slice(-1));
      return pool[step % pool.length];
    };
  },
};

function guessesAlone(solve, secret) {
  const turns = [];
  while (turns.at(-1)?.guess !== secret) {
    const guess = solve({ turns, candidates: fitting(candidates(size), turns) });
    turns.push({ guess, ...answer(guess, secret) });
  }
  return turns.length;
}

test.each(Object.keys(solvers))("a solver with %s scores as it does game by game", (kind) =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 60 }),
      fc.shuffledSubarray(candidates(size), { minLength: 1 }),
      async (step, secrets) => {
        const all = {
          ...size,
          timing: "shared",
          secrets: Int32Array.from(secrets, pack),
          traced: 0,
          seedOf: String,
        };
        const play = (assignment, how) =>
          (how === "in order" ? playInOrder : playSharingReplies)(
            assignment,
            "mine",
            askFunction("mine", solvers[kind](step), size, () => 0),
          );
        const { columns, inOrder } = await playFairly(all, play, { mayBeShared: true });
        expect([...columns["mine.guesses"]]).toEqual(
          secrets.map((secret) => guessesAlone(solvers[kind](step), secret)),
        );
        if (kind === "no memory") expect(inOrder).toBe(false);
      },
    ),
    { seed: 20, numRuns: 100 },
  ),
);

test("benchmark.run gives a function that uses chance the mean and the interval of the built-in random", async () => {
  const stream = chance("own", "picks");
  let draws = 0;
  const picker = ({ candidates }) => candidates[stream.below(candidates.length, draws++)];
  const [own, random] = (await benchmark.run({ solvers: [picker, "random"], length: 4, base: 8, games: "all" }))
    .results;
  expect(Math.abs(own.mean - random.mean)).toBeLessThan(0.08);
  expect(own.ci95[1] - own.ci95[0]).toBeCloseTo(random.ci95[1] - random.ci95[0], 2);
});

test("benchmark.run gives a function that remembers its true score, and ranks the results", async () => {
  const pool = solvers["a pool"](0);
  const lowest = ({ candidates }) => candidates[0];
  const { results } = await benchmark.run({
    ...size,
    solvers: [{ name: "pool", solve: pool }, lowest, "best"],
    games: "all",
  });
  expect([results[0].histogram, results.map(({ rank }) => rank)]).toEqual([results[1].histogram, [2, 2, 1]]);
});

test("a solver that remembers only rarely gets its true mean from a sample", async () => {
  function makeSolver() {
    let games = 0;
    return ({ turns, candidates: codes }) => {
      if (turns.length === 0) games++;
      return games > 40 ? codes[codes.length >> 1] : codes[0];
    };
  }
  const rows = (await benchmark.run({ ...size, games: 60, solvers: [makeSolver()] })).rows();
  const solve = makeSolver();
  expect(rows.map(({ guesses }) => guesses)).toEqual(rows.map(({ secret }) => guessesAlone(solve, secret)));
});

test("a solver that empties its list of candidates gets a whole one in its next game", async () => {
  const sizes = [];
  function popper({ turns, candidates: codes }) {
    if (turns.length === 0) sizes.push(codes.length);
    return codes.splice(0).pop();
  }
  await benchmark.run({ ...size, games: 3, stateful: true, solvers: [popper] });
  expect(sizes).toEqual([64, 64, 64]);
});

test("a marbles benchmark takes the defaults of a job", async () => {
  const given = {
    game: "marbles",
    players: ["casual", "perfect"],
    games: 1000,
    seed: "",
    maxTake: 3,
    lastMarble: "loses",
  };
  const { results } = await benchmark.run({ game: "marbles" });
  expect(results).toEqual((await benchmark.run(given)).results);
  expect(results[1]).toMatchObject({ player: "perfect", mistakes: 0 });
  expect(results[1].wins).toBeGreaterThan(results[0].wins);
});

test.each([
  [{ players: ["casual", () => 1] }, /players must be two levels/],
  [{ players: ["casual", "Perfect"] }, /players must be two levels/],
  [{ players: ["casual"] }, /players must be two levels/],
  [{ maxTake: 1 }, /maxTake/],
  [{ lastMarble: "lose" }, /lastMarble/],
  [{ games: "all" }, /games/],
  [{ marbles: 2.5 }, /marbles/],
])("a marbles benchmark with %o is refused", (options, cause) =>
  expect(benchmark.run({ game: "marbles", ...options })).rejects.toThrow(cause),
);
