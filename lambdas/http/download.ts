import { parseAccept } from "hono/utils/accept";
import type * as z from "zod";
import type { DownloadFormat, downloadQuery } from "../../contract/fields.js";
import { say } from "../../contract/messages.js";
import { invalid } from "../../contract/problem.js";
import type { HttpRequest, Reply } from "./exchange.js";

const CONTENT_TYPES = { ndjson: "application/x-ndjson; charset=utf-8", csv: "text/csv; charset=utf-8" };

/** Games `first` to `last`, both included, from 1. */
export interface DownloadPage {
  readonly format: DownloadFormat;
  readonly first: number;
  readonly last: number;
  readonly next?: number;
}

const acceptedFormat = ({ headers }: HttpRequest): DownloadFormat =>
  parseAccept(headers.accept ?? "")
    .find(({ type, q }) => q > 0 && /csv|ndjson/i.test(type))
    ?.type.toLowerCase() === "text/csv"
    ? "csv"
    : "ndjson";

export function pageOf(
  request: HttpRequest,
  { format = acceptedFormat(request), page }: z.output<typeof downloadQuery>,
  games: number,
  gamesPerPage: number,
): DownloadPage {
  const pages = Math.ceil(games / gamesPerPage);
  if (page > pages) throw invalid("page", say("whole", 1, pages));
  return {
    format,
    first: (page - 1) * gamesPerPage + 1,
    last: Math.min(games, page * gamesPerPage),
    next: page < pages ? page + 1 : undefined,
  };
}

export const downloadReply = (
  { origin, target }: HttpRequest,
  fileName: string,
  { format, next }: DownloadPage,
  body: string,
): Reply => ({
  body,
  headers: {
    "Content-Type": CONTENT_TYPES[format],
    Vary: "Accept, Accept-Language",
    "Content-Disposition": `attachment; filename="${fileName}.${format}"`,
    ...(next && { Link: `<${origin}${target.split("?")[0]}?format=${format}&page=${next}>; rel="next"` }),
  },
});
