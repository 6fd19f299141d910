import * as z from "zod";
import { LONGEST_NAME, type Player } from "../../core/match.js";
import { bodyOf, type Field, field, flag, name, option, optional, type Typed, whole, withMessage } from "../fields.js";
import { sayMatch } from "./messages.js";

export const playerName = name(LONGEST_NAME);

export const turnSeconds = whole(1, 14 * 24 * 3600);

const absent = { type: "null" };
// Not an `enum`, which some generators take only of strings or numbers.
const notSet = { anyOf: [{ type: "boolean", const: false }, absent] };

/** Spelt out, so that a generated client refuses a mixture as the server does. */
const kindsOfPlayer = (computers: readonly string[]): object[] =>
  [
    { name: { type: "string" }, computer: absent, open: notSet, exclusive: notSet },
    { computer: { type: "string", enum: computers }, name: absent, open: notSet, exclusive: notSet },
    { open: { type: "boolean", const: true }, name: absent, computer: absent },
  ].map((properties) => ({ type: "object", properties, required: Object.keys(properties).slice(0, 1) }));

interface WrittenPlayer<Computer> {
  readonly name?: string | null;
  readonly computer?: Computer | Typed | null;
  readonly open?: boolean | Typed | null;
  readonly exclusive?: boolean | Typed | null;
}

export const player = <Computer extends string>(
  computers: readonly Computer[],
): z.ZodType<Player<Computer>, WrittenPlayer<Computer>> =>
  z
    .strictObject({
      name: optional(playerName),
      computer: optional(option(computers)),
      open: optional(flag),
      exclusive: optional(flag),
    })
    .meta({
      description:
        "Exactly one of `name`, `computer` and `open`. Joining an `exclusive` open seat spends its invitation.",
      oneOf: kindsOfPlayer(computers),
    })
    .refine(
      (seat) => [seat.name, seat.computer, seat.open].filter(Boolean).length === 1 && (seat.open || !seat.exclusive),
      withMessage(sayMatch("seat")),
    )
    .transform((seat): Player<Computer> => {
      if (seat.name) return { name: seat.name };
      if (seat.computer) return { computer: seat.computer };
      return seat.exclusive ? { open: true, exclusive: true } : { open: true };
    });

export const newGuest = bodyOf(() => ({ name: playerName }), { name: "Bob" });

const LONGEST_ENDPOINT = 768;

/** In base64url with no padding, whichever base64 it came in. */
const browserKey = (bytes: number): Field<string> =>
  field({ type: "string" }, sayMatch("key"), (input) => {
    const key = Buffer.from(typeof input === "string" ? input : "", "base64url");
    return key.length === bytes ? key.toString("base64url") : undefined;
  });

export const pushSubscription = z.lazy(() =>
  z
    .strictObject({
      endpoint: field({ type: "string", maxLength: LONGEST_ENDPOINT }, sayMatch("endpoint"), (input) => {
        const href =
          typeof input === "string" && input.length <= LONGEST_ENDPOINT && URL.canParse(input) && new URL(input).href;
        return href && href.length <= LONGEST_ENDPOINT ? href : undefined;
      }),
      expirationTime: z
        .unknown()
        .optional()
        .meta({ type: ["number", "null"] }),
      keys: z.strictObject({ p256dh: browserKey(65), auth: browserKey(16) }),
    })
    .describe("A browser's `PushSubscription`, as JSON."),
);

export const unsubscription = z.lazy(() =>
  z.object({
    only: optional(
      field(
        { type: "string", pattern: "^[\\w-]{43}$", description: "The SHA-256 of one endpoint, in base64url." },
        sayMatch("endpointHash"),
        (input) => (typeof input === "string" ? /^[\w-]{43}(?==?$)/.exec(input.trim())?.[0] : undefined),
      ),
    ),
  }),
);
