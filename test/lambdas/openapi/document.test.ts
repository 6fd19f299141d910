import { writeFileSync } from "node:fs";
import { join } from "node:path";
import openapiTypescript, { astToString } from "openapi-typescript";
import { expect, test } from "vitest";
import { PROBLEM_STATUS } from "../../../contract/problem.js";
import { useApp } from "../../support/app.js";
import { ROOT, run, scratchFolder } from "../../support/command.js";
import { ajv, DOCUMENT } from "../../support/contract.js";
import { compilerErrors } from "../../support/typescript.js";

const { api } = await useApp();
const served = await api.get("/openapi.json");

const PROGRAM = `
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

const client = createClient<paths>();
const params = { path: { id: "x" }, header: { "Accept-Language": "fr" } };

const { error } = await client.POST("/v1/marbles/{id}/moves", { params, body: { take: 1 } });
export const byCode: number | null = error?.code === "not_your_turn" ? error.current.turn : null;
export const byStatus: number | null = error?.status === 412 ? error.current.turn : null;
export const ifThere: number | null | undefined = error?.current?.turn;

const { data: job } = await client.GET("/v1/benchmarks/{id}", { params });
export const figure: number | undefined = job?.game === "noel" ? job.results[0].mean : job?.results[0].winRate;

await client.POST("/v1/marbles", { body: { players: [{ name: "Ana" }, { open: true, exclusive: true }] } });
await client.POST("/v1/marbles", { body: { players: [{ computer: "perfect" }, { name: "Ana" }] } });
type Seat = NonNullable<NonNullable<paths["/v1/marbles"]["post"]["requestBody"]>["content"]["application/json"]["players"]>[0];
// @ts-expect-error: a seat is of one kind
export const mixed: Seat = { name: "Ana", computer: "casual" };
// @ts-expect-error: a seat is of one kind
await client.POST("/v1/marbles", { body: { players: [{ name: "Ana", computer: "casual", open: true }] } });

export type Named = components["schemas"]["Turn" | "Player" | "Move" | "Access"];
`;

test("a generated client is pleasant under tsc --strict", async () => {
  const types = astToString(await openapiTypescript(served.text));
  expect(await compilerErrors({ "api.d.ts": types, "program.ts": PROGRAM })).toBe("");
});

test("Redocly finds no error, no undefined required property and no invalid example", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "openapi.json"), served.text);
  const env = { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
  const redocly = join(ROOT, "node_modules/@redocly/cli/bin/cli.js");
  const { stdout } = await run(process.execPath, [redocly, "lint", "openapi.json", "--format=json"], {
    cwd,
    env,
  });
  const { totals, problems } = JSON.parse(stdout);
  expect(problems.filter(({ ruleId }) => /required|example/.test(ruleId)).map(({ message }) => message)).toEqual([]);
  expect(totals.errors).toBe(0);
});

test("every refusal of every operation has an example that fits its schema", () => {
  for (const { operationId, responses } of Object.values(served.body.paths).flatMap(Object.values)) {
    expect(responses, operationId).toHaveProperty("429");
    for (const [status, { content }] of Object.entries(responses).filter(([status]) => status >= 400)) {
      const { schema, example } = content["application/problem+json"];

      expect(example?.status, operationId).toBe(Number(status));
      expect(ajv.validate(schema.$ref.split("/").at(-1), example), `${operationId} ${ajv.errorsText()}`).toBe(true);
    }
  }
});

test("/docs links back to the site, and has a section for each problem's type", async () => {
  const { text } = await api.get((await api.get("/nowhere")).body.type);
  expect(text).toContain('<a href="/">');
  for (const code of Object.keys(PROBLEM_STATUS)) expect(text).toContain(`<section id="${code}">`);
});

test("it has none of the forms that generators are known to misread", () => {
  const found = [];
  JSON.stringify(DOCUMENT, (key, schema) => {
    if (schema?.enum?.some?.((word) => typeof word === "boolean")) found.push(`${key}: an enum of booleans`);
    if (schema?.anyOf?.some((each) => typeof each.const === "string"))
      found.push(`${key}: a word as a const in a union`);
    return schema;
  });
  expect(found).toEqual([]);
});

test("what makes something links to every route on it", () => {
  const operations = Object.entries(DOCUMENT.paths).flatMap(([path, methods]) =>
    Object.values(methods).map((operation) => ({ path, ...operation })),
  );
  const linked = operations.flatMap(({ responses }) =>
    Object.values(responses).flatMap(({ links = {} }) => Object.values(links).map(({ operationId }) => operationId)),
  );
  expect(new Set(linked)).toEqual(
    new Set(operations.filter(({ path }) => path.includes("{id}")).map(({ operationId }) => operationId)),
  );
});
