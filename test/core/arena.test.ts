import fc from "fast-check";
import { expect, test } from "vitest";
import { gameSeed } from "../../core/chance.js";
import { arena, noel } from "../../dist/core/index.js";
import { NO_CLOCK } from "../support/arbitraries.js";
import { someOf } from "../support/depth.js";

const SIZE = { length: 3, base: 6 };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** A game's story: so many wrong guesses and malformed ones, then perhaps the right one. */
const story = fc.record({ wrong: fc.oneof(fc.nat(6), fc.nat(100)), malformed: fc.nat(2), solves: fc.boolean() });

function play(run, number, { wrong, malformed, solves }) {
  const secret = arena.secretOf(run, number);
  const codes = [...Array(wrong).fill(secret === "000" ? "111" : "000"), ...(solves ? [secret] : [])];
  return codes
    .slice(0, run.maxGuesses)
    .reduce((game, code) => arena.guess(run, number, game, code), { ...arena.UNTOUCHED, invalidGuesses: malformed });
}

test.each(someOf([0, 90, 10, 20, 30, 40, 50, 60, 70, 80], 2))(
  "the report agrees with a naive scorer, from maxGuesses %i up",
  (from) => {
    for (let maxGuesses = from + 1; maxGuesses <= from + 10; maxGuesses++) {
      const property = fc.property(
        fc.array(story, { minLength: 1, maxLength: 6 }),
        fc.boolean(),
        (stories, isFinished) => {
          const run = { ...SIZE, seed: `seed ${maxGuesses}`, games: stories.length, maxGuesses };
          const games = stories
            .map((each, i) => play(run, i + 1, each))
            .map((game) => (isFinished ? arena.close(run, game) : game));
          const report = arena.score(run, games);

          const all = stories.map(({ wrong, solves }, i) => ({
            number: i + 1,
            hasEnded: solves || wrong >= maxGuesses,
            score: solves && wrong < maxGuesses ? wrong + 1 : maxGuesses + 1,
          }));
          const ended = all.filter(({ hasEnded }) => hasEnded || isFinished);
          const summed = (scores) => ({
            solved: scores.filter((score) => score <= maxGuesses).length,
            mean: scores.length > 0 ? expect.closeTo(mean(scores), 5) : null,
          });
          const own = ended.map(({ score }) => score);
          const baselines = ["original", "best"].map((solver) => {
            const theirs = ended.map(({ number }) => {
              const setup = { ...SIZE, solver, seed: gameSeed(run.seed, number), secret: arena.secretOf(run, number) };
              return Math.min(maxGuesses + 1, noel.selfPlay(setup, NO_CLOCK).turns.length);
            });
            const meanDifference = own.length > 0 ? expect.closeTo(mean(own) - mean(theirs), 5) : null;
            return { solver, games: ended.length, ...summed(theirs), meanDifference };
          });
          expect(report).toMatchObject({
            played: ended.length,
            ...summed(own),
            baselines: [...baselines, { solver: "random", games: ended.length }],
            openGames: all.filter((game) => !ended.includes(game)).map(({ number }) => number),
            finishedEarly: isFinished && all.some(({ hasEnded }) => !hasEnded),
            invalidGuesses: stories.reduce((sum, { malformed }) => sum + malformed, 0),
          });
          const within = (ends, least, most) =>
            expect((ends ?? []).filter((end) => end < least || end > most)).toEqual([]);
          within(report.ci95, 1, maxGuesses + 1);
          within(report.solveRateCi95, 0, 1);
          for (const { ci95 } of report.baselines) within(ci95, -maxGuesses, maxGuesses);
        },
      );
      fc.assert(property, { numRuns: 6, seed: fc.readConfigureGlobal().seed + maxGuesses });
    }
  },
);
