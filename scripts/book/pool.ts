import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { progressBar } from "../../cli/progress.js";

const pool = new Piscina({
  filename: new URL("./worker.js", import.meta.url).href,
  maxThreads: availableParallelism(),
  resourceLimits: { maxOldGenerationSizeMb: 4096 },
});

/** Runs the export `name` of worker.ts on each task. A task's weight is its share of the progress bar. */
export async function runAll<Task, Result>(
  name: string,
  label: string,
  tasks: [Task, weight: number][],
): Promise<Result[]> {
  const total = tasks.reduce((sum, [, weight]) => sum + weight, 0);
  const bar = progressBar(label);
  let done = 0;
  bar.update(done, total);
  const results = await Promise.all(
    tasks.map(async ([task, weight]): Promise<Result> => {
      const result = await pool.run(task, { name });
      done += weight;
      bar.update(done, total);
      return result;
    }),
  );
  bar.stop();
  return results;
}

export const closePool = (): Promise<void> => pool.close();
