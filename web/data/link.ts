import { useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import type { Kind, MatchKind } from "../../client/types.js";
import { type Arrival, claimSeat, claimToken } from "./claim.js";
import { failureOf } from "./queries.js";

/**
 * Mends what chats do to a link: `#` written as `%23`, and the sentence's punctuation at the end. The token moves out
 * of the address bar, so that copying the address gives no seat away. It waits in the history entry, which survives a
 * reload, until the server has said whose it is.
 */
export function tidyAddress(): void {
  const [address, fragment] = location.href.slice(location.origin.length).split(/#|%23|%2523/);
  const token = /^(?:%20)*([0-9a-z]+(?:\.own)?)/.exec(fragment ?? "")?.[1] ?? history.state?.token;
  const [path, query] = address.split("?");
  const tidyPath = /^\/play\/[a-z]+(\/[0-9a-z]+)?/.exec(path)?.[0] ?? path;
  const tidyQuery = /^[\w=&-]*/.exec(query ?? "")?.[0];
  history.replaceState(
    { ...history.state, token },
    "",
    location.origin + tidyPath + (tidyQuery ? `?${tidyQuery}` : ""),
  );
}

/** Settles what the link's token is worth. Until then there is no `arrival`. */
export function useArrival(kind: Kind, id: string, isMatch?: true): { arrival?: Arrival; failure?: ApiError } {
  const [token] = useState<string | undefined>(history.state?.token);
  // A link that has led on to a later game still has its news to tell there, once.
  const [ledOn] = useState<Arrival>(history.state?.arrival ?? "plain");
  useEffect(() => history.replaceState({ ...history.state, arrival: undefined }, ""), []);
  const query = useQuery({
    queryKey: ["arrival", kind, id, token],
    enabled: token !== undefined,
    staleTime: Infinity,
    async queryFn() {
      const arrival = await (isMatch
        ? claimSeat(kind as MatchKind, id, token ?? "")
        : claimToken(kind, id, token ?? ""));
      if (history.state?.token === token) history.replaceState({ ...history.state, token: undefined }, "");
      return arrival;
    },
  });
  return { arrival: token === undefined ? ledOn : query.data, failure: failureOf(query) };
}
