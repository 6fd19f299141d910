import { noFields } from "../fields.js";
import { ACTION, DELETION, type LazySchema, schemasIn } from "../operation.js";
import { newGuest, pushSubscription, unsubscription } from "./input.js";

/** The operations of every two-player game. Each one's name ends in `suffix`, as in `joinMarbles`. */
export function matchOperations<Path extends string, View extends LazySchema>(
  suffix: string,
  path: Path,
  response: View,
) {
  const game = `${path}/{id}` as const;
  const action = { ...ACTION, body: noFields, response };
  const subscription = { path: `${game}/subscription`, access: "seat", status: 204 } as const;
  return {
    get: { name: `get${suffix}`, method: "GET", path: game, summary: "Look at a game", response },
    seat: {
      name: `getSeat${suffix}`,
      method: "GET",
      path: `${game}/seat`,
      summary: "Learn whose seat a token is, without seeing what that seat sees",
      response: schemasIn(() => import("./schemas.js"))("seatView"),
    },
    join: {
      ...action,
      name: `join${suffix}`,
      path: `${game}/join`,
      summary: "Take an open seat, with its invitation as the token",
      access: "invitation",
      body: newGuest,
      grantsAccess: true,
    },
    resign: {
      ...action,
      name: `resign${suffix}`,
      path: `${game}/resign`,
      summary: "Give up, or call off a game that has not begun",
    },
    cancel: {
      ...action,
      name: `cancel${suffix}`,
      path: `${game}/cancel`,
      summary: "Call off a game, unless its guest has joined",
    },
    rematch: {
      ...action,
      name: `rematch${suffix}`,
      path: `${game}/rematch`,
      summary: "Play again with the seats swapped and the same tokens",
      grantsAccess: true,
    },
    subscribe: {
      ...subscription,
      name: `subscribe${suffix}`,
      method: "PUT",
      summary: "Have a browser told when this seat is needed. A seat keeps its newest three",
      body: pushSubscription,
    },
    unsubscribe: {
      ...subscription,
      name: `unsubscribe${suffix}`,
      method: "DELETE",
      summary: "Drop this seat's subscriptions, or only one",
      query: unsubscription,
    },
    delete: { ...DELETION, name: `delete${suffix}`, path: game },
  } as const;
}

export type MatchOperations = ReturnType<typeof matchOperations<string, LazySchema>>;
