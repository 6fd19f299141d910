import { setTimeout as sleep } from "node:timers/promises";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import type { Plan } from "../../core/benchmark/plan.js";
import type { Progress } from "../progress.js";
import { clientAt } from "../remote.js";
import { UserError } from "../terminal.js";
import type { FinishedJob } from "./report.js";

export async function runRemotely(
  plan: Plan,
  server: string,
  operatorKey: string | undefined,
  progress: Progress,
): Promise<FinishedJob> {
  const client = clientAt(server);
  const { access, ...created } = { ...(await client.call("POST /v1/benchmarks", { token: operatorKey, body: plan })) };
  if (!access) throw new UserError(`${server} is not a Marbles & Noël server`);
  const { id } = created;

  // A job that nobody waits for would still cost its operator money.
  const cancel = (): void =>
    void client
      .call("POST /v1/benchmarks/{id}/cancel", { id, token: access[0].token, body: {} })
      .finally(() => process.exit(130));
  process.once("SIGINT", cancel);
  let view: BenchmarkView = created;
  for (
    const started = Date.now();
    view.status === "queued" || view.status === "running";
    view = await client.call("GET /v1/benchmarks/{id}", { id })
  ) {
    progress.update(view.progress.done, view.progress.total);
    await sleep(Math.min(2000, 50 + (Date.now() - started) / 20));
  }
  process.off("SIGINT", cancel);
  if (view.status !== "done") throw new UserError(`the job is ${view.status}. ${view.error ?? ""}`);
  return { view, rows: (format) => client.download("benchmarks", id, format, operatorKey) };
}
