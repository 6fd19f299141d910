import type { ReportView } from "../../contract/arena/schemas.js";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import { reportTexts as t } from "./messages.js";

export const isRunFinal = ({ status }: ReportView): boolean => status === "done";

export const isJobFinal = ({ status }: BenchmarkView): boolean => status !== "queued" && status !== "running";

/** The API counts progress in rows, one for each solver's play of each game. */
export const summaryOf = (view: BenchmarkView): string =>
  view.game === "noel"
    ? t.noelJob(view.progress.total / view.request.solvers.length, view.request.solvers.length)
    : t.marblesJob(view.progress.total);
