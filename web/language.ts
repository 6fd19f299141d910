import { formatFor, LANGUAGES, type Language, pickLanguage } from "../core/language.js";
import { recall, remember } from "./data/storage.js";

/** A page that the command renders is in English, as the command is. */
export const language = pickLanguage(globalThis.document ? [recall("language") ?? "", ...navigator.languages] : []);

export const nextLanguage = LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length];

/** Reloads, so that the server's texts change too. */
export function switchLanguage(): void {
  remember("language", nextLanguage);
  location.reload();
}

export const inLanguage = <Messages>(catalogues: Record<Language, Messages>): Messages => catalogues[language];

export const formatDuration = formatFor(language).duration;

export const formatNumber = (value: number, decimals = 0): string =>
  value.toLocaleString(language, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** With decimals enough that a few in thousands never read as none, or as all. */
export function formatPercent(share: number): string {
  const nearest = Math.min(share, 1 - share);
  const decimals = nearest > 1e-9 && nearest < 0.001 ? Math.ceil(-Math.log10(nearest)) - 1 : 1;
  return share.toLocaleString(language, { style: "percent", maximumFractionDigits: decimals });
}
