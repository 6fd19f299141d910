import { deliveryOf } from "../data/outbox.js";
import type { Saved } from "../data/saved.js";
import type { Entry } from "../feature.js";
import { featureOf, KINDS } from "../features.js";
import { language } from "../language.js";
import type { Findings } from "./inbox.js";
import { t } from "./messages.js";

/** What became of a move that this browser kept matters more than how the server last saw the game. */
function withDelivery(entry: Entry): Entry {
  if (entry.games[0].kind === "benchmarks") return entry;
  if (entry.games.some(({ unsent }) => unsent)) return { ...entry, standing: t.unsent, needsYou: false };
  const refused = entry.games.find(({ id }) => deliveryOf(id));
  return refused ? { ...entry, opens: refused, standing: t.notPlayed, needsYou: true } : entry;
}

/** Entries that would read the same get the time when each began, and a number if that is the same too. */
function toldApart(entries: Entry[]): Entry[] {
  const began = ({ games }: Entry): number =>
    Math.min(...games.map(({ firstSavedAt, savedAt }) => firstSavedAt ?? savedAt));
  const twinsOf = (entry: Entry, among: Entry[]): Entry[] =>
    among.filter(
      ({ games, subtitle }) => entry.subtitle && subtitle === entry.subtitle && games[0].kind === entry.games[0].kind,
    );
  const dated = entries.map((entry) => {
    const time = new Date(began(entry)).toLocaleString(language, {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    return twinsOf(entry, entries).length > 1 ? { ...entry, subtitle: `${entry.subtitle} · ${time}` } : entry;
  });
  return dated.map((entry) => {
    const twins = twinsOf(entry, dated).sort((a, b) => began(a) - began(b));
    return twins.length > 1 ? { ...entry, subtitle: `${entry.subtitle} (${twins.indexOf(entry) + 1})` } : entry;
  });
}

const urgency = ({ needsYou, isOver }: Entry): number => (needsYou ? 2 : isOver ? 0 : 1);

/** The lines of "Your games": those that need the player, those under way, then those that are over. */
export function entriesOf(games: readonly Saved[], findings: Findings): Entry[] {
  const entries = KINDS.flatMap((kind) => {
    const feature = featureOf(kind);
    const ofKind = games.filter((saved) => saved.kind === kind);
    const viewless = ofKind.filter(({ id }) => typeof findings[id] !== "object");
    const listed = ofKind.flatMap((saved) => {
      const view = findings[saved.id];
      return typeof view === "object" ? [{ saved, view }] : [];
    });
    // A series outlives its first games, which then stay part of its entry.
    const viewlessBeside = ({ id }: Saved): Saved[] => {
      const view = findings[id];
      const neighbours = typeof view === "object" ? feature.series?.neighbours(view) : [];
      return viewless.filter((saved) => neighbours?.includes(saved.id));
    };
    const known = feature
      .entries(listed)
      .map((entry) => ({ ...entry, games: [...entry.games, ...entry.games.flatMap(viewlessBeside)] }));
    const unknown = viewless
      .filter((saved) => !known.some((entry) => entry.games.includes(saved)))
      .map((saved): Entry => {
        const finding = findings[saved.id];
        const standing = typeof finding === "string" ? t[finding] : "…";
        return { games: [saved], subtitle: "", standing, isOver: finding !== undefined };
      });
    return [...known, ...unknown];
  });
  return toldApart(entries)
    .map(withDelivery)
    .sort((a, b) => urgency(b) - urgency(a) || b.games[0].savedAt - a.games[0].savedAt);
}
