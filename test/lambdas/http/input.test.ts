import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { useApp } from "../../support/app.js";
import { refusal } from "../../support/client.js";
import { ajv, DOCUMENT } from "../../support/contract.js";

const { api } = await useApp();

const JSON_TEXT =
  '{\r\n  "players": [{"name": "Zoë"}, {"computer": " Perfect "}],\r\n  "marbles": " 12 ", "maxTake": null\r\n}\r\n';
const utf16 = (text) => Buffer.from(text, "utf16le");
const chunked = (text) => new Blob([text]).stream();

test.each([
  ["CRLF, quoted numbers and capitals", JSON_TEXT],
  ["a byte-order mark", `\ufeff${JSON_TEXT}`],
  ["UTF-16 from PowerShell", utf16(`\ufeff${JSON_TEXT}`)],

  ["big-endian UTF-16", utf16(`\ufeff${JSON_TEXT}`).swap16()],
  ["no declared length", chunked(JSON_TEXT)],
])("a body with %s is read rightly, whatever its content type", async (_, raw) => {
  const { body } = await api.send("POST", "/v1/marbles", {
    raw,
    headers: { "Content-Type": "application/x-www-form-urlencoded" },
  });
  expect(body).toMatchObject({ marbles: 12, maxTake: 3, players: [{ name: "Zoë" }, { computer: "perfect" }] });
});

test.each([
  ["marbles=12", /Is a form, but must be JSON.*json=/],
  ["players%5B0%5D.name=Ana&marbles=12", /Is a form/],
  ['--x\r\nContent-Disposition: form-data; name="marbles"\r\n\r\n12\r\n--x--', /Is a form/],
  ["'{marbles:12}'", /not valid JSON.*in a file/],
  ["{marbles: 12}", /not valid JSON at character 2\. If a shell changed the quotes/],
  ['{"seed": "“quoted”"', /^body: Is not valid JSON at character 20\./],
  [`[${"\n".repeat(64_000)}x`, /not valid JSON/],
  ['{"players": [{"name": "No\ufffdl"}, {"open": true}]}', /^body: .*holds U\+FFFD/],
  [`{"players": [${"1,".repeat(30_000)}1]}`, /^players: Must have at most 2 items/],
  ["[]", /JSON object/],
  ["null", /JSON object/],
  [Buffer.from('{"seed": "é"}', "latin1"), /UTF-8/],
  [gzipSync("{}"), /UTF-8/],
  [`${"[".repeat(30_000)}${"]".repeat(30_000)}`, /nested/],
  ['{"marble": 12}', /^marble: Unknown/],
  ['{"__proto__": {}}', /^__proto__: Unknown/],
  ['{"\\u001b[2J": 1}', /^�\[2J: Unknown/],
  ['{"marbles": 1.5}', /^marbles: .*whole/],
  ['{"marbles": "1e2"}', /^marbles: .*whole/],
  ['{"marbles": 1001}', /1,000/],
  ['{"marbles": 1e999}', /whole/],
  ['{"maxTake": 1}', /2 to 10/],
  ['{"lastMarble": "draws"}', /loses, wins/],
  ['{"seed": 1e30}', /quotes/],
  ['{"players": [{"name": "A"}]}', /at least 2/],
  ['{"players": [{"name": "A", "open": true}, {}]}', /players\[0\].*exactly one.*players\[1\]/],
])("bad body %# gets a 400 that names the cause", async (raw, cause) => {
  const reply = await api.send("POST", "/v1/marbles", { raw });
  expect([refusal(reply), reply.body.detail]).toEqual(["400 invalid_request", expect.stringMatching(cause)]);
});

test("a body over 64 KiB is a 413, declared or not", async () => {
  const padded = (bytes) => "{}".padEnd(bytes);
  expect((await api.send("POST", "/v1/marbles", { raw: padded(65_536) })).status).toBe(201);
  for (const raw of [padded(65_537), chunked(padded(70_000))])
    expect(refusal(await api.send("POST", "/v1/marbles", { raw }))).toBe("413 too_large");
});

test.each([
  ["", 400],
  ["  ", 400],
  ["\u200b", 400],
  ["a".repeat(41), 400],
  ["a\nb", 400],
  ["a\u202eb", 400],
  ["\ud800", 400],
  [7, 400],
  ["😀".repeat(40), 201],
  ["李 👩‍👩‍👧", 201],
  ["<b>&", 201],
])("the name %j gives %i", async (name, status) => {
  const reply = await api.post("/v1/marbles", { players: [{ name }, { name }] });
  expect([reply.status, reply.body.players?.[0].name]).toEqual([status, status === 201 ? name : undefined]);
});

test("a number and its digits are the same seed", async () => {
  const secrets = await Promise.all(
    [7, "7", "8"].map(async (seed) => (await api.create("/v1/noel/self-play", { seed })).created.secret),
  );
  expect([secrets[0] === secrets[1], secrets[0] === secrets[2]]).toEqual([true, false]);
});

test("a token is found in what people paste", async () => {
  const game = await api.create("/v1/marbles");
  const [{ token, link }] = game.created.access;
  for (const Authorization of [
    `bearer   ${token} `,
    `Bearer "${token}"`,
    `Bearer ${link}`,
    `Bearer ${token.slice(0, 9)} ${token.slice(9)}`,
  ]) {
    expect((await api.get(game.path, { headers: { Authorization } })).body.you).toBe(0);
  }
  expect((await api.post(`${game.path}/resign`, {}, { headers: { Authorization: token } })).body.detail).toMatch(
    /Bearer <token>/,
  );
});

test.each([
  ["fr-CA", "fr"],
  ["de, fr;q=0.8, en;q=0.5", "fr"],
  ["en;q=0.2, FR", "fr"],
  ["fr;q=0, de", "en"],
  ["*", "en"],
  ["en-GB, fr", "en"],
])("Accept-Language %s gives %s", async (wanted, language) => {
  const headers = { "Accept-Language": wanted };
  const game = await api.post("/v1/marbles", {}, { headers });
  const problem = await api.post("/v1/marbles", { maxTake: 0 }, { headers });
  const texts = [game.body.message, game.body.rules[0], problem.body.detail];
  expect(texts.map((text) => /bille|entier/.test(text))).toEqual(Array(3).fill(language === "fr"));
});

test("unknown routes and wrong methods are problems, and CORS is open", async () => {
  expect(refusal(await api.get("/v1/chess"))).toBe("404 not_found");
  for (const [method, path, allow] of [
    ["GET", "/v1/noel/solve", /^POST/],
    ["PUT", "/v1/marbles/x", /^GET, HEAD, DELETE, OPTIONS$/],
    ["GET", "/mcp", /^POST/],
  ]) {
    const reply = await api.send(method, path);
    expect([refusal(reply), reply.headers.get("allow")]).toEqual([
      "405 method_not_allowed",
      expect.stringMatching(allow),
    ]);
    expect(reply.headers.get("access-control-expose-headers")).toMatch(/ETag, Location, Retry-After/);
  }
  const { status, headers } = await api.send("OPTIONS", "/v1/marbles", {
    headers: { "Access-Control-Request-Headers": "authorization,if-match" },
  });
  expect([status, headers.get("access-control-allow-origin"), headers.get("access-control-allow-headers")]).toEqual([
    204,
    "*",
    "authorization,if-match",
  ]);
});

test("the served document is the one that tests check against, and its examples fit their schemas", async () => {
  expect((await api.get("/openapi.json")).body).toEqual(DOCUMENT);
  const schemas = Object.values(DOCUMENT.paths).flatMap(
    ({ post }) => post?.requestBody.content["application/json"].schema ?? [],
  );
  const examples = schemas.flatMap((schema) => (schema.examples ?? []).map((example) => ajv.validate(schema, example)));
  expect(examples).toEqual(Array(17).fill(true));
  expect((await api.get("/v1/solvers")).body.solvers.length).toBe(6);
  expect((await api.get("/v1/health")).body.status).toBe("ok");
});

test("the page has a strict policy and a preview, and its assets are compressed and cached for good", async () => {
  const page = await api.get("/play/marbles/anything", { headers: { "Accept-Language": "fr" } });
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';(?!.*unsafe)/);
  expect(page.text).toContain('<meta property="og:title" content="Une partie de billes">');
  for (const encoding of ["br", "gzip"]) {
    const { headers } = await api.get(/src="(.*?)"/.exec(page.text)[1], { headers: { "Accept-Encoding": encoding } });
    expect([headers.get("content-encoding"), headers.get("cache-control")]).toEqual([
      encoding,
      "public, max-age=31536000, immutable",
    ]);
  }
  for (const file of ["manifest.json", "..%2Findex.mjs"]) expect((await api.get(`/assets/${file}`)).status).toBe(404);
});

test("UTF-16 without its mark is refused by name", async () => {
  expect((await api.send("POST", "/v1/marbles", { raw: utf16("{}") })).body.detail).toMatch(/with its byte-order mark/);
});

test("a setting in the query is refused with advice, and any other parameter is ignored", async () => {
  const game = await api.create("/v1/marbles?utm_source=chat&_=1");
  for (const [path, field] of [
    ["/v1/marbles?marbles=12", "marbles"],
    ["/v1/noel?mode=player-guesses", "mode"],
    [`${game.path}/moves?take=1`, "take"],
  ]) {
    const { status, body } = await api.post(path, {}, { token: game.tokens[0] });
    expect([status, body.detail]).toEqual([
      400,
      expect.stringMatching(`^${field}: Is in the query, but belongs in the JSON body`),
    ]);
  }
});
