import { type Reason, type Run, taskVersionOf } from "../../core/arena/run.js";
import type { Size } from "../../core/noel/code.js";
import { codesIn } from "./guess.js";
import type { Reply } from "./run-file.js";

// How often a model is asked for one guess.

type Task = Omit<Run, "games" | "seed">;

const TRIES = 3;

/**
 * A puzzle gets one attempt, or a model that fails in the right way would get several chances to solve it. Asking about
 * a reply then only chooses among the codes that are in it.
 */
export const hasOneAttempt = (run: Task): boolean => taskVersionOf(run) === 2;

export function codesOf(reply: Reply, size: Size): string[] {
  const { text, thinking } = reply.words();
  return codesIn(text || thinking, size);
}

/** Why a game ends after these replies to one turn, none of which was played. Undefined if the model is asked again. */
export function reasonToGiveUp(run: Task, failures: readonly Reply[]): Reason | undefined {
  if (failures.length === 0) return undefined;
  if (!hasOneAttempt(run)) {
    if (failures.length < TRIES) return undefined;
    return failures.every(({ isCutOff }) => isCutOff) ? "cut-off" : "no-code";
  }
  if (failures[0].isCutOff) return "cut-off";
  return failures.length > 1 || codesOf(failures[0], run).length === 0 ? "no-code" : undefined;
}
