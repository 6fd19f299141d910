import * as duel from "../../core/duel/duel.js";
import { forfeit, SEATS, takeSeat } from "../../core/match.js";
import { arena, marbles, noel } from "../../dist/core/index.js";
import { NO_CLOCK, timesAside } from "../support/arbitraries.js";
import { naiveAnswer } from "../support/naive.js";

// For each kind of game: how to create it, what a client might do next, and a model of what each action does.
// `seen` and `stored` give the same summary of a model's state and of a view.

const SIZE = { length: 3, base: 10 };
const code = (random) => String(random(1000)).padStart(3, "0");
const pick = (random, options) => options[random(options.length)];

const marblesGame = (players) => ({
  route: "/v1/marbles",
  body: (seed) => ({ players, seed, marbles: 40, maxTake: 3, lastMarble: "loses" }),
  start: (body) => marbles.start(body),
  next(view, random, seats) {
    if (view.status === "waiting") return { action: "join", seat: 1, body: { name: `Guest ${random(100)}` } };
    if (view.status === "finished") return { action: "rematch", seat: pick(random, seats), body: {} };
    const action = random(60) === 0 ? "resign" : pick(random, ["moves", "moves", "moves", "moves", "undo"]);
    return {
      action,
      seat: random(5) === 0 ? pick(random, seats) : view.turn,
      body: action === "moves" ? { take: 1 + random(4) } : {},
    };
  },
  apply: (game, { action, seat, body }) =>
    ({
      join: () => marbles.join(game, seat, body.name),
      moves: () => marbles.move(game, seat, body.take, 0),
      undo: () => marbles.undo(game, 0),
      resign: () => marbles.resign(game, seat),
    })[action](),
  seen: (game) => [game.players, game.takes, marbles.outcome(game)?.winner ?? null],
  stored: (view) => [view.players, view.moves.map(({ take }) => take), view.winner],
  isOver: (view) => view.rematch !== null,
});

const turnsOf = ({ turns }) => turns.map(({ guess, tooSmall, tooLarge }) => [guess, tooSmall, tooLarge]);

const noelSession = {
  route: "/v1/noel",
  apply: (session, { action, body }) =>
    ({
      answers: () => noel.answerPending(session, body, NO_CLOCK),
      undo: () => noel.undo(session),
      corrections: () => noel.correct(session, body.turn, body, NO_CLOCK),
      guesses: () => noel.guess(session, body.guess),
      reveal: () => noel.reveal(session, body.secret),
    })[action](),
  seen: (session) =>
    timesAside([session.turns, session.pending ?? null, noel.status(session)]).with(0, turnsOf(session)),
  stored: (view) => [turnsOf(view), timesAside(view.pending), view.status],
  isOver: (view) => view.status === "revealed" || (view.status === "solved" && view.mode === "player-guesses"),
};

const duelGame = (players) => ({
  route: "/v1/duels",
  body: (seed) => ({ ...SIZE, players, seed, maxGuesses: 12 }),
  start: (body) => duel.start(body),
  next(view, random, seats) {
    if (view.status === "waiting" && random(2) === 0)
      return { action: "join", seat: 1, body: { name: `Guest ${random(100)}` } };
    if (view.status === "finished") return { action: "rematch", seat: pick(random, seats), body: {} };
    const seat = pick(random, seats);
    return random(40) === 0
      ? { action: "resign", seat, body: {} }
      : { action: "guesses", seat, body: { guess: code(random) } };
  },
  apply: (game, { action, seat, body }) =>
    ({
      join: () => takeSeat(duel.RULES, game, seat, body.name, 0),
      guesses: () => duel.guess(game, body.guess, seat),
      resign: () => forfeit(duel.RULES, game, seat, "resignation"),
    })[action](),
  /** Until the end, each grid shows only to its own seat. */
  async read(readAs, tokens) {
    const views = await Promise.all(Object.values(tokens).map(readAs));
    return { ...views[0], grids: SEATS.map((seat) => (views[seat] ?? views[0]).grids[seat]) };
  },
  seen: (game) => [
    game.players,
    SEATS.map((seat) => [
      duel.stateOf(game, seat),
      "computer" in game.players[seat] && !duel.outcome(game) ? null : turnsOf(game.grids[seat]),
    ]),
  ],
  stored: ({ players, grids }) => [players, grids.map((grid) => [grid.state, grid.turns && turnsOf(grid)])],
  isOver: (view) => view.rematch !== null,
});

export const GAMES = {
  "a duel by invitation": duelGame([{ name: "Ana" }, { open: true }]),
  "a duel against a solver": duelGame([{ name: "Ana" }, { computer: "random" }]),
  "two people": marblesGame([{ name: "Ana" }, { name: "Bob" }]),
  "by invitation": marblesGame([{ name: "Ana" }, { open: true }]),
  "by exclusive invitation": marblesGame([{ name: "Ana" }, { open: true, exclusive: true }]),
  "against the computer": marblesGame([{ name: "Ana" }, { computer: "random" }]),
  "the computer guesses": {
    ...noelSession,
    body: (seed) => ({ ...SIZE, seed, solver: "random" }),
    start: (body) => noel.startComputerGuesses(body, NO_CLOCK),
    next(view, random) {
      const counts =
        view.pending && random(4) > 0
          ? naiveAnswer(view.pending.guess, "407")
          : { tooSmall: random(3), tooLarge: 1 + random(2) };
      if (random(25) === 0) return { action: "reveal", seat: 0, body: { secret: "407" } };
      const action = pick(random, ["answers", "answers", "answers", "undo", "corrections"]);
      return {
        action,
        seat: 0,
        body: { answers: counts, undo: {}, corrections: { turn: 1 + random(3), ...counts } }[action],
      };
    },
  },
  "the player guesses": {
    ...noelSession,
    body: (seed) => ({ ...SIZE, seed, mode: "player-guesses" }),
    start: (body) => noel.startPlayerGuesses(body),
    next: (_, random) =>
      random(25) === 0
        ? { action: "reveal", seat: 0, body: {} }
        : { action: "guesses", seat: 0, body: { guess: code(random) } },
  },
  "an arena game": {
    route: "/v1/arena",
    within: "/games/2",
    body: (seed) => ({ ...SIZE, seed, games: 3, maxGuesses: 10 }),
    start: (run) => ({ run, game: arena.UNTOUCHED }),
    next: (_, random) => ({
      action: "guesses",
      seat: 0,
      body: { guess: random(6) === 0 ? "malformed" : code(random) },
    }),
    apply({ run, game }, { body }) {
      const next = arena.guess(run, 2, game, body.guess);
      return "refused" in next ? next : { run, game: next };
    },
    seen: ({ game }) => turnsOf(game),
    stored: turnsOf,
    isOver: (view) => view.status !== "playing",
  },
};
