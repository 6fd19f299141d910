import { spawn, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listen, shutDown } from "../../cli/serve/http/listen.js";
import { MAIN, marblesNoel, run, scratchFolder, startServer } from "../support/command.js";

const verdicts = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => line.split(/ +/, 2).join(" "));
const ALL_OK = ["ok page", "ok move", "ok self-play", "ok MCP", "ok job"];

async function serve(...flags) {
  const server = await startServer(flags);
  onTestFinished(() => server.stop());
  return server;
}

async function freePort() {
  const server = createServer();
  const { port } = new URL(await listen(server));
  await shutDown(server);
  return port;
}

test("it prints a line for each check, and skips the job without the key", async () => {
  const { origin } = await serve("--operator-key", "sesame");
  const check = (...flags) => marblesNoel("check", "--url", `${origin}/`, ...flags);
  expect([verdicts(await check()), verdicts(await check("--operator-key", "sesame"))]).toEqual([
    ALL_OK.with(4, "skipped job"),
    ALL_OK,
  ]);
  expect(await check("--operator-key", "guess")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAILED +job .*403/),
  });
});

test("it fails on a server that is something else", async () => {
  const other = createServer((_, response) => response.end("Welcome"));
  const checked = await marblesNoel("check", "--url", await listen(other));
  expect([checked.code, verdicts(checked)]).toEqual([1, ALL_OK.map((line) => line.replace("ok", "FAILED"))]);
  await shutDown(other);
});

test("an operator's key beyond ASCII is refused at the start, and not quoted", async () =>
  expect(await marblesNoel("serve", "--port", "0", "--operator-key", "Noël")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^(?!.*Noël).*ASCII/),
  }));

test.runIf(spawnSync("nginx", ["-v"]).status === 0 || process.env.NEEDS_EVERY_TOOL)(
  "all works behind the manual's nginx recipe, which compresses and ends TLS",
  async () => {
    const folder = scratchFolder();
    const port = await freePort();
    const url = `https://localhost:${port}`;
    const server = await serve("--public-url", url, "--trust-proxy");
    const certificate =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem";
    await run("openssl", certificate.split(" "), { cwd: folder });
    const recipe = /```nginx\n([^`]*)```/
      .exec(readFileSync("docs/operating.md", "utf8"))[1]
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replaceAll("/etc/letsencrypt/live/games.example.com", folder)
      .replace("http://127.0.0.1:3000", server.origin);
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
      .map((name) => `${name}_temp_path ${folder};`)
      .join(" ");
    writeFileSync(
      join(folder, "nginx.conf"),
      `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary} ${recipe} }`,
    );
    const nginx = spawn("nginx", ["-c", join(folder, "nginx.conf"), "-e", "stderr"], { stdio: "inherit" });
    onTestFinished(() => nginx.kill());

    const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(folder, "fullchain.pem") };
    const key = readFileSync(join(server.data, "operator-key"), "utf8").trim();
    const check = () => run(process.execPath, [MAIN, "check", "--url", url, "--operator-key", key], { env });
    await expect.poll(async () => verdicts(await check())).toEqual(ALL_OK);
    expect((await check()).stdout).toContain(`links name ${url}`);
    const script = `const { headers } = await fetch("${url}/v1/marbles", { method: "POST" }); const read = await fetch("${url}" + headers.get("location")); console.log(read.headers.get("content-encoding"), read.headers.get("etag"))`;
    expect((await run(process.execPath, ["--input-type=module", "-e", script], { env })).stdout).toBe('gzip W/"1"\n');
  },
);
