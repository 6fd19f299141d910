import { useQuery } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import type { Kind, MatchKind } from "../../client/types.js";
import { navigate } from "../ui/navigation.js";
import { type Arrival, type Claim, claimSeat, claimToken } from "./claim.js";
import { failureOf } from "./queries.js";

/**
 * Mends what chats do to a link: `#` written as `%23`, and the sentence's punctuation at the end. The token moves out
 * of the address bar, so that copying the address gives no seat away. It waits in the history entry, which survives a
 * reload, until it is known whose it is.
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

export function forgetLinkToken(token: string | undefined): void {
  if (history.state?.token === token) history.replaceState({ ...history.state, token: undefined }, "");
}

let linksOpened = 0;

/** Settles what the link's token is worth. Until then there is no `claim`. */
export function useClaim(kind: Kind, id: string, isMatch?: true): { claim?: Claim; failure?: ApiError } {
  const [token] = useState<string | undefined>(history.state?.token);
  // The same link is settled afresh each time that it is opened.
  const [opening] = useState(() => ++linksOpened);
  // A link that has led on to another screen still has its news to tell there, once.
  const [ledOn] = useState<Arrival>(history.state?.arrival ?? "plain");
  useEffect(() => history.replaceState({ ...history.state, arrival: undefined }, ""), []);
  const query = useQuery({
    queryKey: ["claim", opening],
    enabled: token !== undefined,
    staleTime: Infinity,
    async queryFn() {
      const claim = await (isMatch ? claimSeat(kind as MatchKind, id, token ?? "") : claimToken(kind, id, token ?? ""));
      const isStillHere = history.state?.token === token;
      if (claim.leadsTo && isStillHere) navigate(`/play/${kind}/${claim.leadsTo}`, "replaceState", { token });
      else if (!claim.offer) forgetLinkToken(token);
      return claim;
    },
  });
  return { claim: token === undefined ? { arrival: ledOn } : query.data, failure: failureOf(query) };
}
