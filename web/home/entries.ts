import { deliveryOf } from "../data/outbox.js";
import { type PollResults, viewsIn } from "../data/poll.js";
import { gamesOf, type Saved } from "../data/saved.js";
import type { Entry } from "../feature.js";
import { featureOf } from "../features.js";
import { language } from "../language.js";
import { t } from "./messages.js";

export type Line = Entry & { readonly saved: Saved };

function lineOf(saved: Saved, results: PollResults): Line {
  const views = viewsIn(results, saved);
  const result = results[saved.id];
  if (views.length > 0) return { saved, ...featureOf(saved.kind).entry(views, saved) };
  return {
    saved,
    subtitle: "",
    standing: typeof result === "string" ? t[result] : "…",
    isOver: result !== undefined,
  };
}

/** What became of a move that this browser kept matters more than how the server last saw the game. */
function withDelivery(line: Line): Line {
  if (line.saved.kind === "benchmarks") return line;
  if (line.saved.unsent) return { ...line, standing: t.unsent, needsYou: false };
  const refused = gamesOf(line.saved).find(deliveryOf);
  return refused ? { ...line, opens: refused, standing: t.notPlayed, needsYou: true } : line;
}

/** Lines that would read the same get the time when each began, and a number if that is the same too. */
function toldApart(lines: Line[]): Line[] {
  const began = ({ saved }: Line): number => saved.firstSavedAt ?? saved.savedAt;
  const twinsOf = (line: Line, among: Line[]): Line[] =>
    among.filter(({ saved, subtitle }) => subtitle && subtitle === line.subtitle && saved.kind === line.saved.kind);
  const dated = lines.map((line) => {
    const parts = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;
    const time = new Date(began(line)).toLocaleString(language, parts);
    return twinsOf(line, lines).length > 1 ? { ...line, subtitle: `${line.subtitle} · ${time}` } : line;
  });
  return dated.map((line) => {
    const twins = twinsOf(line, dated).sort((a, b) => began(a) - began(b));
    return twins.length > 1 ? { ...line, subtitle: `${line.subtitle} (${twins.indexOf(line) + 1})` } : line;
  });
}

const urgency = ({ needsYou, isOver }: Line): number => (needsYou ? 2 : isOver ? 0 : 1);

/** The lines of "Your games": those that need the player, those under way, then those that are over. */
export const linesOf = (games: readonly Saved[], results: PollResults): Line[] =>
  toldApart(games.map((saved) => lineOf(saved, results)))
    .map(withDelivery)
    .sort((a, b) => urgency(b) - urgency(a));
