import type { Kind, MatchKind, ReplyOf } from "../../client/types.js";
import { api, collectionOf, readView } from "./api.js";
import { findGames, watchAll } from "./findings.js";
import { noteSeries, savedGame, savedGames, saveGame, saveSeat } from "./saved.js";

// A link's token is stored only once the server has said whose it is. One that opens nothing changes nothing.

/** How a game's screen was reached. */
export type Arrival = "plain" | "seated" | "changed-player" | "own-invitation" | "no-seat";

/** After a token, it says that the link is its opener's own, though the same token is also the invitation. */
export const OWN = ".own";

/** For what has one seat. */
export async function claimToken(kind: Kind, id: string, token: string): Promise<Arrival> {
  const { invitation, tokens } = savedGame(kind, id);
  if (token === invitation) return "own-invitation";
  const view = await readView(kind, id, token);
  // Jobs and runs do not say whether a token fits. One that was cut shows by its length, which is an id's.
  if ("you" in view ? view.you === null : token.length !== id.length || tokens.length > 0) return "no-seat";
  saveSeat(kind, id, { tokens: [token] });
  return "seated";
}

export async function claimSeat(kind: MatchKind, id: string, given: string): Promise<Arrival> {
  const whose = (token: string): Promise<ReplyOf<"GET /v1/duels/{id}/seat">> =>
    api.call(`GET /v1/${collectionOf(kind)}/{id}/seat`, { id, token });
  const token = given.replace(OWN, "");
  const claimed = await whose(token);
  // What has yet to be filed under a series may be of this one.
  await findGames(savedGames().flatMap((saved) => (saved.kind === kind && !saved.games ? watchAll(saved) : [])));
  const { series } = claimed;
  noteSeries({ id, series });
  const { tokens, invitation } = savedGame(kind, series);
  if (claimed.you === null) return token === invitation ? "own-invitation" : "no-seat";
  if (tokens.includes(token)) return "seated";

  const held = tokens[0] ? await whose(tokens[0]) : undefined;
  const former = held && held.you !== null ? tokens[0] : undefined;
  if (former && claimed.isInvitation && given === token) {
    saveGame(kind, series, { invitation: token });
    return "own-invitation";
  }
  const toSend = held?.isInvitation ? former : invitation;
  saveSeat(kind, series, { tokens: [token], former, invitation: toSend, isSubscribed: false, unsent: undefined });
  noteSeries({ id, series });
  return held ? "changed-player" : "seated";
}
