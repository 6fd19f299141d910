import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import type { Kind } from "../../client/types.js";
import { readView } from "./api.js";
import { failureOf } from "./queries.js";
import { ownToken, type Saved, savedGame, saveSeat } from "./saved.js";

/** How a game's screen was reached. */
export type Arrival = "plain" | "seated" | "own-invitation" | "no-seat";

/**
 * Mends what chats do to a link: `#` written as `%23`, and the sentence's punctuation at the end. The token moves out
 * of the address bar, so that copying the address gives no seat away. It waits in the history entry, which survives a
 * reload, until the server has said whose it is.
 */
export function tidyAddress(): void {
  const [address, fragment] = location.href.slice(location.origin.length).split(/#|%23|%2523/);
  const token = /^(?:%20)*([0-9a-z]+)/.exec(fragment ?? "")?.[1] ?? history.state?.token;
  const [path, query] = address.split("?");
  const tidyPath = /^\/play\/[a-z]+(\/[0-9a-z]+)?/.exec(path)?.[0] ?? path;
  const tidyQuery = /^[\w=&-]*/.exec(query ?? "")?.[0];
  history.replaceState(
    { ...history.state, token },
    "",
    location.origin + tidyPath + (tidyQuery ? `?${tidyQuery}` : ""),
  );
}

/** A token that opens nothing never replaces one that does. */
export async function keepToken(kind: Kind, id: string, token: string): Promise<Arrival> {
  if (token === savedGame(kind, id).invitation) return "own-invitation";
  const view = await readView(kind, id, token);
  // Jobs and runs do not say whether a token fits. One that was cut shows by its length, which is an id's.
  const isWhole = (text?: string): boolean => text?.length === id.length;
  const seat = "you" in view ? view.you : isWhole(token) && !isWhole(ownToken(savedGame(kind, id))) ? 0 : null;
  if (seat !== null) saveSeat(kind, id, seat, token);
  return ownToken(savedGame(kind, id)) ? "seated" : "no-seat";
}

/** Whether someone whom the server takes for a watcher expected a seat. */
export const hasBroughtToken = (arrival: Arrival, saved: Saved): boolean =>
  arrival === "no-seat" || ownToken(saved) !== undefined;

/** Settles what the link's token is worth. Until then there is no `arrival`. */
export function useArrival(
  kind: Kind,
  id: string,
  claimSeat = (_: string, token: string) => keepToken(kind, id, token),
): { arrival?: Arrival; failure?: ApiError } {
  const [token] = useState<string | undefined>(history.state?.token);
  const query = useQuery({
    queryKey: ["arrival", kind, id, token],
    enabled: token !== undefined,
    staleTime: Infinity,
    async queryFn() {
      const arrival = await claimSeat(id, token ?? "");
      if (history.state?.token === token) history.replaceState({ ...history.state, token: undefined }, "");
      return arrival;
    },
  });
  return { arrival: token === undefined ? "plain" : query.data, failure: failureOf(query) };
}
