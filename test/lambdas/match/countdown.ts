import * as z from "zod";
import { bodyOf, list, optional, orElse, whole } from "../../../contract/fields.js";
import { player, turnSeconds } from "../../../contract/match/input.js";
import { matchOperations } from "../../../contract/match/routes.js";
import { matchFields, playerOf } from "../../../contract/match/schemas.js";
import { ACTION, CREATION } from "../../../contract/operation.js";
import type { Language } from "../../../core/language.js";
import type { Match, MatchReason, MatchRules, Seat } from "../../../core/match.js";
import { afterMove, asSeat, opponent, SEATS, statusOf } from "../../../core/match.js";
import { total } from "../../../core/numbers.js";
import type { Refusal } from "../../../core/refusal.js";
import { refuse } from "../../../core/refusal.js";
import { refusalsOf } from "../../../lambdas/engine/records/resource.js";
import { actionRoute } from "../../../lambdas/engine/routes/action.js";
import { matchResource } from "../../../lambdas/match/resource.js";
import { matchCreationRoute, matchFeature } from "../../../lambdas/match/routes.js";

// A whole two-player game: its rules, view and messages. Take turns to count down, and reach exactly zero to win.

interface Countdown extends Match {
  readonly from: number;
  readonly steps: readonly number[];
  readonly loser?: Seat;
}

const leftIn = ({ from, steps }: Countdown): number => from - total(steps);
const turnIn = ({ steps }: Countdown): Seat => SEATS[steps.length % 2];

const rules: MatchRules<Countdown> = {
  outcome: ({ loser }) => (loser === undefined ? undefined : { winner: opponent(loser) }),
  awaits: (game, seat) => statusOf(rules, game) === "playing" && seat === turnIn(game),
  hasBegun: ({ steps }) => steps.length >= 2,
  forfeit: (game, loser) => ({ ...game, loser }),
  again: ({ players, seed, turnSeconds, strictClock, from }) => ({
    players,
    seed,
    turnSeconds,
    strictClock,
    from,
    steps: [],
  }),
};

function step(game: Countdown, { by }: { by: number }, seat: Seat): Countdown | Refusal<MatchReason | "overshoot"> {
  if (rules.outcome(game)) return refuse("game-over");
  if (!rules.awaits(game, seat)) return refuse("not-your-turn");
  if (by > leftIn(game)) return refuse("overshoot");
  return { ...game, steps: [...game.steps, by], loser: by === leftIn(game) ? opponent(seat) : undefined };
}

const messages = {
  en: {
    title: "A countdown",
    rule: "Reach zero exactly.",
    left: "Left",
    stepped: "A step was taken.",
    refusals: { overshoot: "That would go below zero." },
  },
  fr: {
    title: "Un décompte",
    rule: "Tombez sur zéro.",
    left: "Reste",
    stepped: "Un pas est fait.",
    refusals: { overshoot: "Cela passerait sous zéro." },
  },
};

const standing = (game: Countdown, language: Language): string => `${messages[language].left}: ${leftIn(game)}.`;

const view = z
  .object({ ...matchFields, players: z.array(playerOf(z.never())), left: z.int() })
  .meta({ id: "Countdown" });

const response = async (): Promise<typeof view> => view;

const resource = matchResource({
  name: "countdown",
  operations: matchOperations("Countdown", "/v1/countdown", response),
  rules,
  refusals: refusalsOf(messages, { overshoot: "illegal_move" }),
  view: (game, { language }) => ({ left: leftIn(game), message: standing(game, language) }),
  texts: (game, language) => ({
    title: messages[language].title,
    rules: [messages[language].rule],
    nameOf: (seat) => Reflect.get(game.players[seat], "name"),
    standing: () => standing(game, language),
    news: () => messages[language].stepped,
  }),
  mostNotices: ({ from }) => from,
  example: (): Countdown => ({ players: [{ name: "Ana" }, { name: "Bob" }], seed: "", from: 10, steps: [] }),
});

export const countdown = matchFeature(resource, {
  description: "Count down to zero.",
  preview: (language) => [messages[language].title, messages[language].rule],
  routes: [
    matchCreationRoute(resource, {
      ...CREATION,
      name: "createCountdown",
      path: "/v1/countdown",
      summary: "Start counting",
      body: bodyOf(() => ({
        from: orElse(10, whole(1, 99)),
        players: list(player([]), 2, 2),
        turnSeconds: optional(turnSeconds),
      })),
      response,
      computer: "none",
      start: ({ from }, setup) => ({ ...setup, from, steps: [] }),
    }),
    actionRoute(resource, {
      ...ACTION,
      name: "stepCountdown",
      path: "/v1/countdown/{id}/steps",
      summary: "Count down",
      body: bodyOf(() => ({ by: whole(1, 9) })),
      response,
      tool: { name: "countdown_step", description: "Count down by 1 to 9." },
      decide: ({ state }, input, by) => afterMove(rules, state, step(state, input, asSeat(by.seat)), by),
    }),
  ],
});
