import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { HttpRequest } from "../../http/exchange.js";

/** 128 bits in letters and digits alone, so that no chat trims or restyles the end of a link. */
const spell = (bytes: Buffer): string =>
  BigInt(`0x${bytes.toString("hex", 0, 16)}`)
    .toString(36)
    .padStart(25, "0");

/** An id, a token, a salt or a seed. */
export const randomId = (): string => spell(randomBytes(16));

export const derivedId = (key: string, ...parts: string[]): string =>
  spell(createHmac("sha256", key).update(JSON.stringify(parts)).digest());

export const isId = (text: string): boolean => /^[0-9a-z]{25}$/.test(text);

export const digest = (text: string, characters: number): string =>
  hash("sha256", text, "base64url").slice(0, characters);

/** Tokens are random, so a fast hash without salt protects them. */
export const hashToken = (token: string): string => digest(token, 22);

export const isSameSecret = (given: string, expected: string): boolean =>
  timingSafeEqual(Buffer.from(hashToken(given)), Buffer.from(hashToken(expected)));

export const bearerToken = ({ headers }: Partial<Pick<HttpRequest, "headers">>): string | undefined =>
  /^bearer\s+(.+)/is.exec(headers?.authorization?.trim() ?? "")?.[1];

/** A seat's token, forgiving what pasting adds: quotes, or the rest of the link. */
export const seatToken = (request: Partial<Pick<HttpRequest, "headers">>): string | undefined =>
  bearerToken(request)
    ?.replace(/^.*#/, "")
    .replace(/["'\s]/g, "");
