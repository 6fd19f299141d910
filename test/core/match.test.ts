import { describe, expect, test } from "vitest";
import * as duel from "../../core/duel/duel.js";
import * as marbles from "../../core/marbles/actions.js";
import { status } from "../../core/marbles/game.js";
import {
  afterMove,
  applyClocks,
  callOff,
  deadlineOf,
  forfeit,
  playAgain,
  SEATS,
  setClocks,
  statusOf,
  takeSeat,
} from "../../core/match.js";

const ANA = { name: "Ana" };
const BOB = { name: "Bob" };
const OPEN = { open: true };
const MINUTE = 60_000;

const pile = (setup, now) =>
  marbles.start(
    { players: [ANA, BOB], seed: "s", marbles: 20, maxTake: 3, lastMarble: "loses", turnSeconds: 60, ...setup },
    now,
  );

const take = (game, seat, now) => afterMove(marbles.RULES, game, marbles.move(game, seat, 1, now), { seat, now });

const grids = (setup, now) =>
  setClocks(
    duel.RULES,
    duel.start({ players: [ANA, BOB], seed: "s", length: 2, base: 4, maxGuesses: 3, turnSeconds: 60, ...setup }),
    now,
  );

const SECRET = duel.secretOf(grids());
const WRONG = SECRET === "00" ? "11" : "00";

const guess = (game, seat, code, now = 0) => afterMove(duel.RULES, game, duel.guess(game, code, seat), { seat, now });

const deadlinesOf = (rules, game) => SEATS.map((seat) => deadlineOf(rules, game, seat));

describe("the clock of a game of turns", () => {
  const deadlines = (game) => deadlinesOf(marbles.RULES, game);

  test("starts once both have moved, and gives each move a whole turn", () => {
    const first = take(pile({}, 0), 0, 1000);
    const second = take(first, 1, 2000);
    expect([first, second, take(second, 0, 9000)].map(deadlines)).toEqual([
      [undefined, undefined],
      [2000 + MINUTE, undefined],
      [undefined, 9000 + MINUTE],
    ]);
    expect(Object.keys(first).filter((key) => /deadline|undecided/.test(key))).toEqual([]);
  });

  test("does not run in a game with no time limit, or where no time is given", () => {
    expect(deadlines(pile({ strictClock: true, turnSeconds: undefined }, 0))).toEqual([undefined, undefined]);
    expect(deadlines(pile({ strictClock: true }))).toEqual([undefined, undefined]);
  });

  test("starts again at an undo", () => {
    const start = pile({ players: [ANA, { computer: "perfect" }] });
    const twice = take(take(start, 0, 1000), 0, 2000);
    expect(deadlines(marbles.undo(twice, 50_000))).toEqual([50_000 + MINUTE, undefined]);
    expect(deadlines(marbles.undo(take(start, 0, 1000), 50_000))).toEqual([undefined, undefined]);
  });

  test("loses the game at the deadline, and not before", () => {
    const game = pile({ strictClock: true }, 0);
    expect(applyClocks(marbles.RULES, game, MINUTE - 1)).toBe(game);
    const lost = marbles.applyClock(game, MINUTE);
    expect([lost.forfeit, lost.deadline]).toEqual([{ by: "timeout", winner: 1 }, undefined]);
  });

  test("if strict, starts when the second seat is taken", () => {
    const waiting = pile({ players: [ANA, OPEN], strictClock: true }, 0);
    expect([statusOf(marbles.RULES, waiting), waiting.deadline]).toEqual(["waiting", undefined]);
    const joined = marbles.join(waiting, 1, "Bob", 5000);
    expect([statusOf(marbles.RULES, joined), joined.players, deadlines(joined)]).toEqual([
      "playing",
      [ANA, BOB],
      [5000 + MINUTE, undefined],
    ]);
  });
});

describe("the clocks of a game in which both play at once", () => {
  const deadlines = (game) => deadlinesOf(duel.RULES, game);

  test("each start with their own seat's first guess, and only that seat's guesses renew them", () => {
    const first = guess(grids(), 0, WRONG, 1000);
    const both = guess(first, 1, WRONG, 2000);
    expect([first, both, guess(both, 0, WRONG, 3000), guess(both, 0, SECRET, 3000)].map(deadlines)).toEqual([
      [1000 + MINUTE, undefined],
      [1000 + MINUTE, 2000 + MINUTE],
      [3000 + MINUTE, 2000 + MINUTE],
      [undefined, 2000 + MINUTE],
    ]);
  });

  test("run on when the other seat is taken, gives up, or runs out of time", () => {
    const alone = guess(grids({ players: [ANA, OPEN] }), 0, WRONG, 1000);
    expect(deadlines(takeSeat(duel.RULES, alone, 1, "Bob", 9000))).toEqual([1000 + MINUTE, undefined]);
    const both = guess(guess(grids(), 0, WRONG, 1000), 1, WRONG, 2000);
    for (const game of [forfeit(duel.RULES, both, 0, "resignation"), applyClocks(duel.RULES, both, 1000 + MINUTE)])
      expect(deadlines(game)).toEqual([undefined, 2000 + MINUTE]);
    expect(duel.outcome(applyClocks(duel.RULES, both, 2000 + MINUTE))).toEqual({ winner: null });
  });

  test("if strict, do not run while a seat is open, even where an earlier release stored a deadline", () => {
    const waiting = guess(grids({ players: [ANA, OPEN], strictClock: true }, 0), 0, WRONG, 1000);
    expect([waiting.deadline, deadlines({ ...waiting, deadline: 5 })]).toEqual([undefined, [undefined, undefined]]);
  });
});

describe("a rematch", () => {
  const finished = (setup) => marbles.resign(pile(setup, 0), 0);

  test("swaps the seats and takes the new seed, once the game is over", () => {
    expect(marbles.rematch(finished(), "new")).toMatchObject({
      players: [BOB, ANA],
      seed: "new",
      takes: [],
      start: { marbles: 20 },
    });
    expect(marbles.rematch(pile(), "new")).toEqual({ refused: "not-finished" });
  });

  test("with a strict clock waits until the other player has acted in it", () => {
    const asked = playAgain(marbles.RULES, finished({ strictClock: true }), "new", 0, 1);
    expect([asked.undecided, asked.deadline]).toEqual([1, undefined]);
    const askerMoved = take(asked, 0, 1000);
    expect([askerMoved.undecided, askerMoved.deadline]).toEqual([1, undefined]);
    const agreed = take(askerMoved, 1, 2000);
    expect(["undecided" in agreed, agreed.deadline]).toEqual([false, 2000 + MINUTE]);
  });

  test("waits for nobody if the clock is not strict, the other player is the computer, or nobody asked", () => {
    const withComputer = finished({ strictClock: true, players: [ANA, { computer: "perfect" }] });
    const games = [
      playAgain(marbles.RULES, finished(), "new", 0, 0),
      playAgain(marbles.RULES, withComputer, "new", 0, 0),
      playAgain(marbles.RULES, finished({ strictClock: true }), "new", 0),
    ];
    expect(games.map(({ undecided, deadline }) => [undecided, deadline])).toEqual([
      [undefined, undefined],
      [undefined, MINUTE],
      [undefined, MINUTE],
    ]);
  });

  test("of a duel has a secret that the caller did not choose", () => {
    const over = [0, 1].reduce((game, seat) => guess(game, seat, SECRET), grids({ seededByCaller: true }));
    expect(playAgain(duel.RULES, over, "new")).toMatchObject({
      seededByCaller: false,
      grids: [{ turns: [] }, { turns: [] }],
    });
  });
});

describe("an open seat", () => {
  test.each([
    ["marbles", marbles.RULES, (players) => pile({ players })],
    ["a duel", duel.RULES, (players) => grids({ players })],
  ])("of %s can be called off, with no winner, and then cannot be taken", (_, rules, start) => {
    const off = callOff(rules, start([ANA, OPEN]));
    expect([statusOf(rules, off), rules.outcome(off).winner]).toEqual(["finished", null]);
    expect([takeSeat(rules, off, 1, "Bob"), callOff(rules, off)]).toEqual(Array(2).fill({ refused: "game-over" }));
    expect([callOff(rules, start([ANA, BOB])), takeSeat(rules, start([ANA, OPEN]), 0, "Eve")]).toEqual(
      Array(2).fill({ refused: "seat-taken" }),
    );
  });

  test("that is taken lets a computer make the first move", () => {
    const waiting = pile({ players: [{ computer: "perfect" }, OPEN] });
    expect([waiting.takes, marbles.join(waiting, 1, "Bob").takes]).toEqual([[], [3]]);
  });
});

describe("a duel", () => {
  const played = (...lists) =>
    lists.reduce((game, codes, seat) => codes.reduce((each, code) => guess(each, seat, code), game), grids());

  test.each([
    [[SECRET], [WRONG, SECRET], { winner: 0 }],
    [[WRONG, SECRET], [SECRET], { winner: 1 }],
    [[WRONG, WRONG, SECRET], [WRONG, WRONG, WRONG], { winner: 0 }],
    [[SECRET], [SECRET], { winner: null }],
    [[WRONG, WRONG, WRONG], [WRONG, WRONG, WRONG], { winner: null }],
    [[SECRET], [WRONG, WRONG], undefined],
  ])("of %j against %j ends as %j", (first, second, outcome) =>
    expect(duel.outcome(played(first, second))).toEqual(outcome),
  );

  test("that is called off has no winner, though the host has found the code", () =>
    expect(duel.outcome(callOff(duel.RULES, guess(grids({ players: [ANA, OPEN] }), 0, SECRET)))).toEqual({
      winner: null,
    }));

  test("says why it takes no guess, and no resignation from a grid that is closed", () => {
    const refusals = [
      guess(played([SECRET], [SECRET]), 0, WRONG),
      guess(grids({ players: [ANA, OPEN] }), 1, WRONG),
      guess(played([SECRET]), 0, WRONG),
      forfeit(duel.RULES, played([SECRET]), 0, "resignation"),
    ];
    expect(refusals.map(({ refused }) => refused)).toEqual(["game-over", "not-joined", "grid-closed", "game-over"]);
  });

  test("against a solver has that grid played at the start, up to the limit", () => {
    const against = (maxGuesses) => grids({ players: [ANA, { computer: "best" }], length: 3, base: 6, maxGuesses });
    const whole = against(10);
    expect(whole.grids.map(({ turns }) => turns.length)).toEqual([0, whole.bestNeeds]);
    expect(whole.grids[1].turns.at(-1).guess).toBe(duel.secretOf(whole));
    expect([against(1).grids[1].turns.length, duel.stateOf(against(1), 1)]).toEqual([1, "unsolved"]);
  });
});

test("marbles says that a game was given up or called off, and takes an undo only in play against the computer", () => {
  const resigned = marbles.resign(take(pile({ players: [ANA, { computer: "perfect" }] }), 0, 0), 0);
  expect([resigned.forfeit, status(resigned)]).toEqual([{ by: "resignation", winner: 1 }, "finished"]);
  expect([marbles.undo(resigned, 0), marbles.undo(pile(), 0)]).toEqual([
    { refused: "game-over" },
    { refused: "not-against-computer" },
  ]);
  expect(callOff(marbles.RULES, pile({ players: [ANA, OPEN] })).forfeit).toEqual({ by: "resignation", winner: null });
});

test("a pile says whether it was drawn", () =>
  expect([20, 0].map((count) => pile({ marbles: count }).start.random)).toEqual([false, true]));
