import { resolve } from "node:path";
import { DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { BROWSER_KEYS } from "../support/browser-keys.js";
import { clientFor, TWO_PEOPLE, untilEnded } from "../support/client.js";
import { marblesNoel, ROOT } from "../support/command.js";
import { builtRelease } from "../support/release.js";
import { AWS, bootstrap, deploy, frontOf, startEmulator } from "./emulator.js";

test("a deployment of 1.2.0 is upgraded in place, keeps its game, and does all of its work at the least memory", {
  timeout: 900_000,
}, async () => {
  await startEmulator();
  await bootstrap();
  const before = await deploy(resolve(builtRelease("1.2.0"), "../../.."));
  const front = await frontOf(before.Url);
  onTestFinished(front.close);
  const game = await clientFor(front.origin, { checksContract: false }).create("/v1/marbles", {
    marbles: 20,
    players: TWO_PEOPLE,
  });
  expect((await game.act("moves", { take: 3 })).body).toMatchObject({ marbles: 17 });

  const after = await deploy(ROOT, "memorySize=512");
  expect(after).toEqual(before);
  const api = clientFor(front.origin);
  expect((await api.get("/openapi.json")).body.info.version).toBe(manifest.version);
  expect((await api.post(`${game.path}/moves`, { take: 2 }, { token: game.tokens[1] })).body).toMatchObject({
    marbles: 15,
    latest: null,
  });

  const { SecretString: key } = await new SecretsManagerClient(AWS).send(
    new GetSecretValueCommand({ SecretId: after.OperatorKeyArn }),
  );
  expect(await marblesNoel("check", "--url", front.origin, "--operator-key", key)).toMatchObject({
    code: 0,
    stdout: expect.not.stringMatching(/skip/i),
  });

  const job = await api.create("/v1/benchmarks", { length: 3, games: "all", solvers: ["best"] }, { token: key });
  expect(await untilEnded(job)).toMatchObject({ status: "done", results: [{ totalGuesses: 4829 }] });

  // Reading the game through the API would settle it, so only the schedule can have put the loss in the table.
  const timed = await api.create("/v1/marbles", { players: TWO_PEOPLE, strictClock: true, turnSeconds: 5 });
  const subscription = { endpoint: "https://fcm.googleapis.com/unreachable-from-this-namespace", keys: BROWSER_KEYS };
  expect(
    (await api.send("PUT", `${timed.path}/subscription`, { body: subscription, token: timed.tokens[1] })).status,
  ).toBe(204);
  const read = new GetItemCommand({
    TableName: after.TableName,
    Key: { pk: { S: `marbles#${timed.id}` }, sk: { S: "game" } },
  });
  const stored = async () => (await new DynamoDBClient(AWS).send(read)).Item.body.S;
  expect(await stored()).not.toContain('"timeout"');
  await expect.poll(stored, { timeout: 180_000, interval: 2000 }).toContain('"timeout"');
});
