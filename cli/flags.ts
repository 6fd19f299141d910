import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { InvalidArgumentError, Option } from "commander";
import * as z from "zod";
import { LANGUAGES, type Language, pickLanguage } from "../core/language.js";

export const wholeFlag =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

export function secondsFlag(text: string): number {
  // Node's timers hold at most 24 days.
  if (Number(text) > 0 && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds above 0, and at most 86400.");
}

export const repeated =
  (parse: (text: string) => string) =>
  (text: string, earlier: string[] = []): string[] => [...earlier, parse(text)];

export function languageFlag(text: string): Language {
  const language = pickLanguage([text.trim()]);
  if (text.trim().toLowerCase().startsWith(language)) return language;
  throw new InvalidArgumentError(`It must be one of: ${LANGUAGES.join(", ")}.`);
}

export function endpointFlag(text: string): string {
  if (URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)) return text.trim();
  throw new InvalidArgumentError("It must begin with http:// or https://.");
}

/** By commas or spaces, but a path may hold both. */
export function listFlag(text: string): string[] {
  const pieces = text.split(",");
  const items: string[] = [];
  while (pieces.length > 0) {
    const ofPath =
      pieces.findLastIndex((_, last) =>
        existsSync(
          pieces
            .slice(0, last + 1)
            .join(",")
            .trim(),
        ),
      ) + 1;
    const item = pieces
      .splice(0, ofPath || 1)
      .join(",")
      .trim();
    items.push(...(ofPath ? [item] : item.split(/\s+/)));
  }
  return items.filter(Boolean);
}

export const urlFlag = (text: string): string => endpointFlag(text).replace(/(?<!\/)\/+$/, "");

export function originFlag(text: string): string {
  const { origin, href } = new URL(endpointFlag(text));
  if (href === `${origin}/`) return origin;
  throw new InvalidArgumentError(`It must be an origin, with no path, such as ${origin}.`);
}

/** A host's name, from that alone, with a port, or as a whole URL. */
export function hostFlag(text: string): string {
  const url = text.includes("://") ? text : `http://${text.trim()}`;
  if (URL.canParse(url)) return new URL(url).hostname;
  throw new InvalidArgumentError("It must be a host's name, such as games.example.com.");
}

export function textFlag(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError("It must not be empty.");
}

/** The flag that stands for a request's field: `firstGuess` is `--first-guess`, and `solvers[1]` is `--solvers`. */
export const flagFor = (field: string): string =>
  `--${field.replace(/\[.*/, "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

/** For `--seed`. Its leading letter keeps spreadsheets from reading it as a number. */
export const randomSeed = (): string => `s${randomBytes(12).toString("hex")}`;

/** Flags for some of a request's fields, with the help that its schema gives. The schema checks them too. */
export function flagsFor<Shape extends z.ZodRawShape>(
  body: z.ZodLazy<z.ZodObject<Shape>>,
  ...fields: (keyof Shape & string)[]
): Option[] {
  return fields.map((field) => {
    const { description, anyOf = [] } = z.toJSONSchema(body.unwrap().shape[field], { io: "input" });
    const { description: form, enum: words, minimum, maximum } = anyOf[0] ?? {};
    const values = words?.join(", ") ?? (minimum !== undefined && maximum && `${minimum} to ${maximum}`);
    const help = [form, description?.replaceAll("`", ""), values && `(${values})`];
    return new Option(`${flagFor(field)} <value>`, help.filter(Boolean).join(" "));
  });
}
