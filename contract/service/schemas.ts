import * as z from "zod";
import type { LazySchema } from "../operation.js";

export const health = z
  .object({ status: z.literal("ok"), release: z.string(), benchmarksNeedKey: z.boolean() })
  .meta({ id: "Health" });

export const pushKey = z.object({ publicKey: z.string().describe("In base64url.") }).meta({ id: "PushKey" });

type Changed<Views extends Record<string, LazySchema>> = {
  [Game in keyof Views]: { game: Game; view: z.infer<Awaited<ReturnType<Views[Game]>>> };
}[keyof Views];

export type PollView<Views extends Record<string, LazySchema>> = {
  changed: Changed<Views>[];
  missing: string[];
  unreadable?: string[];
};

export async function pollView<Views extends Record<string, LazySchema>>(
  views: Views,
): Promise<z.ZodType<PollView<Views>>> {
  const kinds = await Promise.all(
    Object.entries(views).map(async ([name, schema]) => z.object({ game: z.literal(name), view: await schema() })),
  );
  return z
    .object({
      changed: z
        .array(z.xor(kinds))
        .describe("Each game that is not at the given version, as a GET with its token shows it."),
      missing: z.array(z.string()).describe("The ids that are unknown, expired or deleted."),
      unreadable: z.array(z.string()).optional().describe("The ids that a later release stored, if there are any."),
    })
    .meta({ id: "Poll" }) as z.ZodType<PollView<Views>>;
}
