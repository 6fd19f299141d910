import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { run, scratchFolder } from "../support/command.js";

const PORT = 4566;
export const ENDPOINT = `http://127.0.0.1:${PORT}`;
export const AWS = {
  endpoint: ENDPOINT,
  region: "us-east-1",
  credentials: { accessKeyId: "test", secretAccessKey: "test" },
};

const env = {
  PATH: process.env.PATH,
  HOME: scratchFolder(),
  AWS_ENDPOINT_URL: ENDPOINT,
  AWS_REGION: AWS.region,
  AWS_ACCESS_KEY_ID: AWS.credentials.accessKeyId,
  AWS_SECRET_ACCESS_KEY: AWS.credentials.secretAccessKey,
  AWS_EC2_METADATA_DISABLED: "true",
  CDK_DISABLE_CLI_TELEMETRY: "true",
};

async function functionLogs() {
  async function call(action, input) {
    const headers = {
      "X-Amz-Target": `Logs_20140328.${action}`,
      Authorization: `AWS4-HMAC-SHA256 Credential=test/20260101/${AWS.region}/logs/aws4_request`,
    };
    return (await fetch(ENDPOINT, { method: "POST", headers, body: JSON.stringify(input) })).json();
  }
  const { logGroups } = await call("DescribeLogGroups", {});
  const logs = await Promise.all(logGroups.map(({ logGroupName }) => call("FilterLogEvents", { logGroupName })));
  return logs
    .flatMap(({ events }) => events.map(({ message }) => message))
    .filter((line) => /"(warn|error)"/i.test(line))
    .join("\n");
}

/** MiniStack, with the functions' roles enforced. It lasts for one test, and refuses to start where anything but loopback could be reached. */
export async function startEmulator() {
  expect(Object.keys(networkInterfaces()), "test/outside/run.sh gives this a network namespace of its own").toEqual([
    "lo",
  ]);
  const log = join(scratchFolder(), "emulator.log");
  const settings = { BIND_HOST: "127.0.0.1", AUTH: "true", LAMBDA_EXECUTOR: "local", TMPDIR: scratchFolder() };
  const emulator = spawn("bash", ["-c", 'exec ministack >"$0" 2>&1', log], {
    env: { ...env, ...settings },
    detached: true,
    stdio: "ignore",
  });
  onTestFinished(async ({ task }) => {
    if (task.result.state === "fail")
      console.error(readFileSync(log, "utf8").slice(-3000), await functionLogs().catch(String));
    process.kill(-emulator.pid, "SIGKILL");
  });
  await expect.poll(() => fetch(`${ENDPOINT}/_ministack/health`).then(({ ok }) => ok), { timeout: 60_000 }).toBe(true);
}

async function cdk(cwd, ...args) {
  const { code, stdout, stderr } = await run(resolve("node_modules/.bin/cdk"), [...args, "--no-notices"], { cwd, env });
  expect(code, stdout + stderr).toBe(0);
}

export const bootstrap = () => cdk(scratchFolder(), "bootstrap", `aws://000000000000/${AWS.region}`);

function rewrite(path, replacer) {
  writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, "utf8")), replacer));
}

/** Changes a synthesised assembly where the emulator differs from AWS. No role gains anything that it would lack there. */
function allowForEmulator(assembly) {
  // It cannot take on the bootstrap's roles.
  for (const name of ["manifest.json", "MarblesNoel.assets.json"])
    rewrite(join(assembly, name), (key, value) => (/RoleArn$|^lookupRole$/.test(key) ? undefined : value));

  rewrite(join(assembly, "MarblesNoel.template.json"), (key, value) => {
    const hasMetricMaths = value?.Type === "AWS::CloudWatch::Alarm" && value.Properties.Metrics;

    // It speaks plain HTTP, which this policy denies to everyone.
    const demandsTls = value?.Type === "AWS::SQS::QueuePolicy";
    if (hasMetricMaths || demandsTls || value?.Type === "AWS::CloudWatch::Dashboard") return undefined;
    // On AWS the one action covers its batch form, but the emulator wants that named.
    if (key === "Action" && value === "sqs:SendMessage") return [value, "sqs:SendMessageBatch"];
    // It gives a secret's name where CloudFormation gives its ARN, and a role's statement needs the ARN.
    if (value?.Resource?.Ref?.includes("OperatorKey"))
      return {
        ...value,
        Resource: { "Fn::Sub": `arn:aws:secretsmanager:${AWS.region}:000000000000:secret:\${${value.Resource.Ref}}*` },
      };
    return value;
  });
}

/** Deploys the built checkout in `folder`, and gives the stack's outputs. */
export async function deploy(folder, ...settings) {
  const assembly = scratchFolder();
  await cdk(
    folder,
    "synth",
    "--quiet",
    "--build",
    "true",
    "--output",
    assembly,
    ...settings.flatMap((setting) => ["-c", setting]),
  );
  allowForEmulator(assembly);
  const outputs = join(assembly, "outputs.json");
  await cdk(assembly, "deploy", "--app", assembly, "--require-approval", "never", "--outputs-file", outputs);
  return JSON.parse(readFileSync(outputs, "utf8")).MarblesNoel;
}

/** The emulator tells APIs apart by a host name that nothing resolves, so this stands before it and sets that name. */
export async function frontOf(url) {
  const host = `${new URL(url).hostname.split(".")[0]}.execute-api.localhost:${PORT}`;
  const server = createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, host } };
    incoming.pipe(
      request(ENDPOINT + incoming.url, options, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  return { origin: await listen(server), close: () => shutDown(server) };
}
