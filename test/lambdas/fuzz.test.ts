import fc from "fast-check";
import { expect, test } from "vitest";
import { useApp } from "../support/app.js";
import { DOCUMENT } from "../support/contract.js";
import { sized } from "../support/depth.js";

const { api } = await useApp({ allowances: { caller: 1e9, total: 1e9 } });

const RUNS = Number(process.env.FUZZ_RUNS ?? sized(5, 80));

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }),
  fc.constantFrom("", " 3 ", "all", -1, 0, 1e21, 2 ** 53, 0.5, "\ud800", "constructor", [[]], {}),
);

/** Mostly what the schema describes, with its limits favoured, and now and then anything else. */
const valuesOf = (schema) =>
  fc.oneof({ weight: 12, arbitrary: fittingValuesOf(schema) }, { weight: 1, arbitrary: junk });

function fittingValuesOf({
  anyOf,
  type,
  enum: options,
  const: only,
  minimum = -2,
  maximum = 8,
  items,
  minItems = 0,
  maxItems = 6,
  properties,
  required = [],
  description,
}) {
  if (anyOf)
    return fc.oneof(
      ...anyOf.map((option) => ({ weight: option.type === "null" ? 1 : 6, arbitrary: fittingValuesOf(option) })),
    );
  if (options || only) return fc.constantFrom(...(options ?? [only]));
  if (description?.startsWith("A code")) return fc.stringMatching(/^[0-9]{5}$/);
  const byType = {
    integer: () =>
      fc.oneof(
        fc.integer({ min: minimum, max: Math.min(maximum, minimum + 5) }),
        fc.constantFrom(minimum - 1, maximum, maximum + 1),
      ),
    string: () => fc.string({ unit: "grapheme", maxLength: 12 }),
    number: () => fc.double(),
    boolean: () => fc.boolean(),
    null: () => fc.constant(null),
    array: () => fc.array(valuesOf(items), { minLength: minItems, maxLength: Math.min(maxItems, 6) }),
    object: () =>
      fc
        .subarray(Object.keys(properties), { maxLength: Math.min(3, Object.keys(properties).length) })
        .chain((chosen) =>
          fc.record(Object.fromEntries([...required, ...chosen].map((name) => [name, valuesOf(properties[name])]))),
        ),
  };
  return type ? fc.oneof(...[type].flat().map((name) => byType[name]())) : junk;
}

const SUBJECTS = {
  marbles: [
    {},
    { players: [{ open: true }, { name: "Ana" }] },
    { players: [{ name: "Ana" }, { name: "Bob" }], marbles: 3 },
  ],
  noel: [{}, { mode: "player-guesses" }, { solver: "original" }],
  duels: [{}, { players: [{ open: true }, { name: "Ana" }], maxGuesses: 3 }],
  benchmarks: [{}],
  arena: [{ games: 3, maxGuesses: 4 }],
};

const headerText = fc.stringMatching(/^[ -~]{0,140}$/);
const anyHeaders = fc.oneof(
  { weight: 4, arbitrary: fc.constant({}) },
  {
    weight: 1,
    arbitrary: fc.dictionary(
      fc.constantFrom("If-Match", "If-None-Match", "Idempotency-Key", "Accept-Language", "Authorization"),
      headerText,
      { maxKeys: 2 },
    ),
  },
);

const OPERATIONS = Object.entries(DOCUMENT.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => [method.toUpperCase(), path, operation]),
);

/** All that a caller can see of something, but for the one refusal that is recorded. */
async function snapshot(subject) {
  const { invalidGuesses: _, ...view } = await subject.view(0);
  return [view, subject.path.includes("arena") && (await api.get(`${subject.path}/games`)).text];
}

test.each(OPERATIONS)(
  "%s %s never answers 5xx, and no refusal changes anything",
  async (method, template, { requestBody, parameters }) => {
    const kind = template.split("/")[2];
    const subjects = template.includes("{id}")
      ? await Promise.all(SUBJECTS[kind].map((body) => api.create(`/v1/${kind}`, body)))
      : [undefined];
    const bodies =
      requestBody &&
      fc.oneof(
        {
          weight: 9,
          arbitrary: valuesOf(requestBody.content["application/json"].schema).map((value) => JSON.stringify(value)),
        },
        { weight: 1, arbitrary: fc.uint8Array({ maxLength: 30 }) },
      );
    const inQuery = parameters
      .filter((parameter) => parameter.in === "query")
      .map(({ name, schema }) => [name, valuesOf(schema)]);
    const requests = fc.record({
      subject: fc.nat(subjects.length - 1),
      raw: bodies ?? fc.constant(undefined),
      game: fc.constantFrom("1", "2", "3", "3", "0", "4", "01", "%zz", "1e0"),
      query: fc.record(Object.fromEntries(inQuery), { requiredKeys: [] }),
      headers: anyHeaders,
    });

    const property = fc.asyncProperty(requests, async ({ subject: index, raw, game, query, headers }) => {
      const subject = subjects[index];
      const search = new URLSearchParams(
        Object.entries(query).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
      );
      const before = subject && (await snapshot(subject));
      const path = `${template.replace("{id}", subject?.id).replace("{n}", game)}?${search}`;
      const { status, text } = await api.send(method, path, {
        raw,
        headers,
        token: "Authorization" in headers ? undefined : subject?.tokens[0],
      });
      expect(status, text).toBeLessThan(500);
      if (subject && (status >= 400 || method === "GET")) expect(await snapshot(subject)).toEqual(before);
    });
    await fc.assert(property, { numRuns: RUNS });
  },
);
