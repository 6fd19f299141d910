import { parseAccept } from "hono/utils/accept";
import { type Language, pickLanguage } from "../../core/language.js";

/** Compressing proxies rewrite a tag: nginx and CloudFront make it weak, and Apache adds the encoding. */
const tagsIn = (header: string): string[] =>
  header.split(",").map((tag) =>
    tag
      .trim()
      .replace(/^W\//, "")
      .replaceAll('"', "")
      .replace(/-(gzip|br|deflate|zstd)$/, ""),
  );

export const isUnchanged = (header: string | undefined, etag: string): boolean =>
  header !== undefined && tagsIn(header).some((tag) => tag === "*" || tag === etag);

/** Only the version counts. What follows its dot, such as a job's progress or the language, makes no action stale. */
export const isStale = (header: string | undefined, version: number): boolean =>
  header !== undefined && !tagsIn(header).some((tag) => tag === "*" || tag.split(".")[0] === String(version));

/** What an `Accept-…` header allows, the most wanted first. */
export const accepted = (header = ""): string[] =>
  parseAccept(header)
    .filter(({ q }) => q > 0)
    .map(({ type }) => type);

export const languageOf = (acceptLanguage?: string): Language => pickLanguage(accepted(acceptLanguage));

export const queryOf = (target: string): Record<string, string> =>
  target.includes("?") ? Object.fromEntries(new URLSearchParams(target.replace(/^[^?]*/, ""))) : {};
