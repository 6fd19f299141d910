import type { Kind, MatchKind, ReplyOf } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { api, collectionOf, readView } from "./api.js";
import { choosePlayer, noteSeries, savedGame } from "./saved.js";

// What a link's token is worth. The server says whose it is, and where the browser could be either player, the person does.

/** How a game's screen was reached. */
export type Arrival = "plain" | "seated" | "invited" | "ambiguous" | "own-invitation" | "spent-invitation" | "no-seat";

export interface Claim {
  readonly arrival: Arrival;
  /** With `invited` and `ambiguous`: the link's token, which is not stored until the person has joined or answered. */
  readonly offer?: { readonly token: string; readonly seat: number };
  /** A later game of the series, to which the link must be taken. */
  readonly leadsTo?: string;
}

/** For what has one seat. */
export async function claimToken(kind: Kind, id: string, token: string): Promise<Claim> {
  const { invitation, player } = savedGame(kind, id);
  if (token === invitation) return { arrival: "own-invitation" };
  if (token === player) return { arrival: "seated" };
  const view = await readView(kind, id, token);
  // The server does not check a job's or a run's token on a read. A token that was cut short is recognised by its length.
  const fits = "you" in view ? view.you !== null : token.length === id.length && !player;
  if (fits) choosePlayer(kind, id, token);
  return { arrival: fits ? "seated" : "no-seat" };
}

/** It reads nothing that the seat sees. */
export const seatOf = (kind: MatchKind, id: string, token: string): Promise<ReplyOf<"GET /v1/duels/{id}/seat">> =>
  api.call(`GET /v1/${collectionOf(kind)}/{id}/seat`, { id, token });

export async function claimSeat(kind: MatchKind, id: string, token: string): Promise<Claim> {
  const { series, you, isInvitation, isSpent } = await seatOf(kind, id, token);
  noteSeries(kind, { id, series });
  if (you === null) return { arrival: isSpent ? "spent-invitation" : "no-seat" };
  const { tokens, player, isSharedDevice } = savedGame(kind, series);
  if (token === player || isSharedDevice) return { arrival: "seated" };

  const offer = { token, seat: you };
  if (isInvitation) {
    const { players, status, latest, rematch }: MatchView = await readView(kind, id);
    const isOpen = "open" in players[you];
    // A game that was called off has no seat to take, though its rematch may.
    if (isOpen && status === "finished") return { arrival: "plain", leadsTo: latest ?? rematch ?? undefined };
    return { arrival: isOpen && !player ? "invited" : "ambiguous", offer };
  }
  if (tokens.length > 0) return { arrival: "ambiguous", offer };
  choosePlayer(kind, series, token);
  noteSeries(kind, { id, series });
  return { arrival: "seated" };
}
