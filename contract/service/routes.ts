import * as z from "zod";
import { bodyOf, field, list, option, optional, whole } from "../fields.js";
import { say } from "../messages.js";
import { type LazySchema, operations, schemasIn } from "../operation.js";

const schema = schemasIn(() => import("./schemas.js"));

export const serviceOperations = operations({
  getHealth: {
    method: "GET",
    path: "/v1/health",
    summary: "Whether the app answers and, on a local server, can store a move",
    response: schema("health"),
  },
  getPushKey: {
    method: "GET",
    path: "/v1/push/key",
    summary: "The VAPID key that a browser subscribes with",
    response: schema("pushKey"),
  },
});

const MOST_GAMES = 100;
const LONGEST_TEXT = 500;

const text = field({ type: "string" }, say("characters", 0, LONGEST_TEXT), (input) =>
  typeof input === "string" && input.length <= LONGEST_TEXT ? input.trim() : undefined,
);

/** `games` are the names of what can be polled. */
const pollOf = <Game extends string>(games: readonly Game[]) =>
  bodyOf(() => ({
    games: list(
      z.strictObject({ game: option(games), id: text, version: optional(whole(0)), token: optional(text) }),
      1,
      MOST_GAMES,
    ),
  }));

/** `views` has the schema of each thing that can be polled, by its name. */
export const pollOperation = <Views extends Record<string, LazySchema>>(views: Views) =>
  ({
    name: "poll",
    method: "POST",
    path: "/v1/poll",
    summary: "Look at up to 100 games at once, and get those that have changed",
    body: pollOf(Object.keys(views) as (keyof Views & string)[]),
    response: async () => (await import("./schemas.js")).pollView(views),
  }) as const;
