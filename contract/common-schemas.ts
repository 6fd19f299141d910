import * as z from "zod";

export const stored = {
  id: z.string(),
  version: z.int().min(1).describe("Rises with each accepted change."),
  watchLink: z.string().describe("The page for this, with no right to act."),
  expiresAt: z.iso.datetime(),
};

export const worded = {
  message: z.string().describe("In the language of Accept-Language."),
  rules: z.array(z.string()),
};

export const provenance = {
  release: z.string(),
  bookHash: z.string().describe("Names the book of moves that was played from."),
};

export const interval = z
  .array(z.number())
  .length(2)
  .meta({ id: "Interval", description: "A 95% interval: low, high." });

export const access = z
  .array(z.object({ seat: z.int(), token: z.string(), link: z.string() }).meta({ id: "Access" }))
  .describe("Keep these: the server stores only their hashes.");

/** A count under each of some names. */
export const countsBy = <Name extends string>(names: readonly Name[]): z.ZodObject<Record<Name, z.ZodInt>> =>
  z.object(Object.fromEntries(names.map((name) => [name, z.int()])) as Record<Name, z.ZodInt>);
