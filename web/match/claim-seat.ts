import type { MatchKind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { readView } from "../data/api.js";
import type { Arrival } from "../data/link.js";
import { keepToken } from "../data/link.js";
import { ownToken, savedGame, saveGame } from "../data/saved.js";

/**
 * One person has one seat. A browser that already holds one decides by that seat's view alone, since reading with the
 * link's token could fetch the other player's grid.
 */
export async function claimSeat(kind: MatchKind, id: string, token: string): Promise<Arrival> {
  const saved = savedGame(kind, id);
  const held = ownToken(saved);
  // A token that was cut shows by its length, which is an id's.
  if (!held || Object.values(saved.tokens).includes(token) || token.length !== id.length)
    return keepToken(kind, id, token);

  const { you, invitation }: MatchView = await readView(kind, id, held);
  const isGuest = you === null || you === invitation?.seat;
  if (!isGuest) {
    saveGame(kind, id, { invitation: token });
    return "own-invitation";
  }
  if (you !== null && saved.hasJoined) return "seated";

  // This browser has only looked at the invitation, which must not stand in the way of the player's own link.
  const seat = (await readView(kind, id, token)).you;
  if (seat === null) return "seated";
  saveGame(kind, id, {
    tokens: { [seat]: token },
    invitation: seat === invitation?.seat ? undefined : held,
    isSubscribed: false,
  });
  return "seated";
}
