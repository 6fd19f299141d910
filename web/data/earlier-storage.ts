import type { MatchView } from "../../contract/match/schemas.js";
import { pollOnce } from "./poll.js";
import { distinct, gamesOf, isMatchKind, type Saved, savedGame, saveGame } from "./saved.js";
import { recall, remember, storedKeys } from "./storage.js";

/** Release 3.0.0 kept one record for each series. Those before it kept one for each game, with the tokens by seat. */
interface Earlier extends Omit<Saved, "tokens"> {
  readonly tokens: Readonly<Record<number, string>>;
  readonly former?: string;
  readonly hiddenAt?: string;
  readonly isHidden?: boolean;
  readonly hasSeenResult?: boolean;
}

const PREFIX = "game/";
const keyOf = (kind: string, id: string): string => `${PREFIX}${kind}/${id}`;

/** Puts an entry of release 3.0.0's cookie where that release would have put it. */
export function restoreEarlierEntry([kind, id, tokens, invitation, hiddenAt]: (string | undefined)[]): void {
  const record = { kind, id, tokens: tokens?.split("-") ?? [], invitation, hiddenAt, savedAt: Date.now() };
  if (kind && id && !recall(keyOf(kind, id))) remember(keyOf(kind, id), JSON.stringify(record));
}

/** The tokens that it played with. A duel's host once held the guest's among them. */
function tokensOf({ tokens, invitation }: Earlier): string[] {
  const all = Object.values(tokens);
  return all.length > 1 ? all.filter((token) => token !== invitation) : all;
}

/**
 * Converts all that earlier releases stored. It asks the server which series each game is of, and throws with nothing
 * changed if that is out of reach.
 */
export async function convertEarlierStorage(): Promise<void> {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  const records = keys.map((key): Earlier => JSON.parse(recall(key) ?? "null")).filter(Boolean);
  const matches = records.filter(({ kind }) => isMatchKind(kind));
  const results = await pollOnce(matches.map((record) => ({ ...record, token: tokensOf(record)[0] })));

  // The oldest first, so that the latest of a series has the last word.
  for (const record of records.sort((a, b) => a.savedAt - b.savedAt)) {
    const { kind, id, tokens: _, former, hiddenAt, isHidden, hasSeenResult, ...unchanged } = record;
    const view = typeof results[id] === "object" ? (results[id] as MatchView) : undefined;
    const known = savedGame(kind, view?.series ?? id);
    const played = tokensOf(record);
    // Opening an invitation stored it, even for a visitor who never joined.
    const hasOnlyLooked = typeof view?.you === "number" && "open" in view.players[view.you];
    const hiddenGame = isHidden ? id : hiddenAt;
    const converted: Partial<Saved> = {
      ...unchanged,
      games: distinct([...gamesOf(known), id, ...(record.games ?? [])]),
      player: hasOnlyLooked ? undefined : played[0],
      isSharedDevice: played.length > 1,
      hidden: hiddenGame ? { game: hiddenGame } : undefined,
      resultsSeen: distinct([...(known.resultsSeen ?? []), ...(record.resultsSeen ?? []), hasSeenResult ? id : null]),
      isSubscribed: false,
      firstSavedAt: known.firstSavedAt ?? record.firstSavedAt ?? record.savedAt,
    };
    const tokens = distinct([...known.tokens, ...played, former]);
    // A choice that was made under today's release stands.
    saveGame(kind, known.id, { ...converted, ...(known.savedAt > record.savedAt && known), tokens });
    remember(keyOf(kind, id), undefined);
  }
}
