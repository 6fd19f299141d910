import { pollOperation } from "../../../contract/service/routes.js";
import { charge, pointsForSending } from "../../engine/access/allowance.js";
import type { RequestContext } from "../../engine/context.js";
import { delayOf } from "../../engine/records/delay.js";
import { represent } from "../../engine/records/representation.js";
import type { Resource } from "../../engine/records/resource.js";
import { type Route, route } from "../../engine/routes/route.js";
import { toProblem } from "../../http/respond.js";
import { mapConcurrently } from "../../store/concurrently.js";

interface Watched {
  readonly id: string;
  readonly version?: number;
  readonly token?: string;
}

type PollResult = { game: string; view: object } | "unchanged" | "missing" | "unreadable";

async function look(context: RequestContext, resource: Resource, { id, version, token }: Watched): Promise<PollResult> {
  const asHolder = { ...context, headers: { authorization: token && `Bearer ${token}` } };
  try {
    const record = await resource.read(asHolder, id);
    // A version does not say whether the caller has seen the dates that a stop has moved, so such a game is always given.
    if (record.version === version && delayOf(context, resource, record) === 0) return "unchanged";
    return { game: resource.name, view: (await represent(asHolder, resource, record)).body };
  } catch (error) {
    const { code } = toProblem(error);
    if (code !== "not_found" && code !== "newer_format") throw error;
    return code === "not_found" ? "missing" : "unreadable";
  }
}

export const FREE_GAMES = 20;

const pointsForReading = (games: number): number => (games > FREE_GAMES ? Math.ceil(games / FREE_GAMES) : 0);

export function pollRoute(resources: readonly Resource[]): Route {
  const byName = Object.fromEntries(resources.map((resource) => [resource.name, resource]));
  return route({
    ...pollOperation(Object.fromEntries(resources.map(({ name, schema }) => [name, schema]))),
    price: ({ games }) => pointsForReading(games.length),
    async handle(context, { games }) {
      const results = await mapConcurrently(games, (each) => look(context, byName[each.game], each));
      const idsOf = (result: PollResult): string[] => games.filter((_, i) => results[i] === result).map(({ id }) => id);
      const changed = results.filter((result) => typeof result === "object");
      // A poll is charged afterwards, by its size. Charging beforehand as if every game had changed would make bots too
      // costly.
      await charge(context, pointsForSending(Buffer.byteLength(JSON.stringify(changed))));
      const unreadable = idsOf("unreadable");
      return { body: { changed, missing: idsOf("missing"), ...(unreadable.length > 0 && { unreadable }) } };
    },
  });
}
