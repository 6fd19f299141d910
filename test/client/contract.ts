import type { Client } from "../../client/client.js";
import { actionRoute } from "../../lambdas/engine/routes/action.js";
import { route } from "../../lambdas/engine/routes/route.js";
import { session } from "../../lambdas/features/noel/resource.js";

// `npm run types` checks this file, and fails if any line below that expects an error compiles.

export async function mistakesWithTheClient(client: Client, id: string): Promise<unknown[]> {
  const game = await client.call("POST /v1/marbles/{id}/moves", { id, body: { take: 1 } });
  const hint = await client.call("GET /v1/marbles/{id}/hint", { id });
  return [
    game.marbles + hint.take,
    // @ts-expect-error: a wrong path
    client.call("POST /v1/marbles/{id}/mvoes", { id, body: { take: 1 } }),
    // @ts-expect-error: a wrong method
    client.call("PUT /v1/marbles/{id}/moves", { id, body: { take: 1 } }),
    // @ts-expect-error: no id
    client.call("POST /v1/marbles/{id}/moves", { body: { take: 1 } }),
    // @ts-expect-error: another route's body
    client.call("POST /v1/marbles/{id}/moves", { id, body: { guess: "12345" } }),
    // @ts-expect-error: a value of the wrong type
    client.call("POST /v1/marbles/{id}/moves", { id, body: { take: "two" } }),
    // @ts-expect-error: no such solver
    client.call("POST /v1/noel", { body: { solver: "fastest" } }),
    // @ts-expect-error: the reply has no such field
    hint.marbles,
    // @ts-expect-error: only a creation or a join gives tokens
    game.access,
  ];
}

export const mistakesInRoutes = [
  // @ts-expect-error: a route with no record has no seats
  route({ ...noelOperations.listSolvers, access: "seat", handle: () => ({}) }),
  // @ts-expect-error: the resource maps no such refusal
  actionRoute(session, { ...noelOperations.undoNoel, decide: () => refuse("unmapped") }),
];
