/** The first is the default. Add one here, and the compiler lists every catalogue of messages that lacks it. */
export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The first of some tags, such as `fr-CA` or `fr_FR.UTF-8`, that names a language of ours. */
export function pickLanguage(tags: readonly string[]): Language {
  const wanted = tags.map((tag) => (tag === "*" ? LANGUAGES[0] : tag.toLowerCase().split(/[-_.]/)[0]));
  return wanted.flatMap((name) => LANGUAGES.filter((language) => language === name))[0] ?? LANGUAGES[0];
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

export interface Format {
  number(value: number): string;
  /** A number with its noun. */
  count(value: number, one: string, many?: string): string;
  /** Exact, unless `mostUnits` cuts it short. */
  duration(seconds: number, mostUnits?: number): string;
}

export function formatFor(language: Language): Format {
  // `Intl` loads its data on first use, which would slow a cold start for a number that needs no separator.
  const number = (value: number): string => (value < 1000 ? String(value) : value.toLocaleString(language));
  const isSingular = (value: number): boolean => (language === "fr" ? value < 2 : value === 1);
  return {
    number,
    count: (value, one, many = `${one}s`) => `${number(value)} ${isSingular(value) ? one : many}`,
    duration: (seconds, mostUnits = UNITS.length) =>
      UNITS.map(([unit, size], i) => ({ unit, amount: Math.floor((seconds % (UNITS[i - 1]?.[1] ?? Infinity)) / size) }))
        .filter(({ unit, amount }) => amount > 0 || (seconds === 0 && unit === "second"))
        .slice(0, mostUnits)
        .map(({ unit, amount }) => amount.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" }))
        .join(" "),
  };
}

export const enFormat = formatFor("en");
export const frFormat = formatFor("fr");

/** A text that is put into words last, when the reader's language is at hand. */
export type Message = (language: Language) => string;

type Phrase = string | ((...values: never[]) => string);
type PhraseIn<Texts> = { [Key in keyof Texts]: Texts[Key] extends Phrase ? Key : never }[keyof Texts];
type ValuesOf<Text> = Text extends (...values: infer Values) => string ? Values : [];

/** Gives a catalogue's texts as messages, by key. The compiler checks the key and its values. */
export const phrasebook =
  <Texts>(catalogue: Record<Language, Texts>) =>
  <Key extends PhraseIn<Texts>>(key: Key, ...values: ValuesOf<Texts[Key]>): Message =>
  (language) => {
    const text = catalogue[language][key];
    return typeof text === "function" ? text(...values) : text;
  };
