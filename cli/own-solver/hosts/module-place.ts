import { unescape as unescapeUrl } from "node:querystring";

const OURS = new URL(".", import.meta.url).href;

/** Whether a line of a stack, or a script's URL, is of the user's own code. */
export const isUsersCode = (where: string): boolean => !where.includes(OURS) && !/node_modules|\bnode:/.test(where);

/** The first place that a text names, such as " at mine.mjs:3". */
export function placeIn(text: string): string {
  const place = /[/\\]([^/\\\n]+\.[cm]?[jt]s:\d+)/.exec(text)?.[1];
  return place ? ` at ${unescapeUrl(place)}` : "";
}
