import { spawn } from "node:child_process";
import { once } from "node:events";

/** A second DynamoDB, for `npm run test:outside`. */
export async function startMoto() {
  const moto = spawn("python", ["test/outside/moto_table.py"], { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(moto, "exit");
  const [line] = await Promise.race([
    once(moto.stdout, "data"),
    exited.then(() => Promise.reject(new Error("moto did not start"))),
  ]);
  return { endpoint: String(line).trim(), close: async () => void (await Promise.all([moto.stdin.end(), exited])) };
}
