import { pollOperation } from "../../../contract/service/routes.js";
import { charge, pointsForSending } from "../../engine/access/allowance.js";
import type { RequestContext } from "../../engine/context.js";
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

type Finding = { game: string; view: object } | "unchanged" | "missing" | "unreadable";

async function look(context: RequestContext, resource: Resource, { id, version, token }: Watched): Promise<Finding> {
  const asHolder = { ...context, headers: { authorization: token && `Bearer ${token}` } };
  try {
    const record = await resource.read(asHolder, id);
    if (record.version === version) return "unchanged";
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
      const findings = await mapConcurrently(games, (each) => look(context, byName[each.game], each));
      const idsOf = (finding: Finding): string[] => games.flatMap(({ id }, i) => (findings[i] === finding ? id : []));
      const changed = findings.filter((finding) => typeof finding === "object");
      // The one price that is not known beforehand: pricing every poll as if all its games had changed would bar bots.
      await charge(context, pointsForSending(Buffer.byteLength(JSON.stringify(changed))));
      const unreadable = idsOf("unreadable");
      return { body: { changed, missing: idsOf("missing"), ...(unreadable.length > 0 && { unreadable }) } };
    },
  });
}
