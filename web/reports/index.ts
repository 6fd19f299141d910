import type { ReportView } from "../../contract/arena/schemas.js";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import { soonestForReport } from "../data/pace.js";
import type { PageFeature } from "../feature.js";
import { lazyScreen } from "../ui/lazy.js";
import { reportTexts as t } from "./messages.js";
import { isJobFinal, isRunFinal, summaryOf } from "./standing.js";

const screens = (): Promise<typeof import("./screens.js")> => import("./screens.js");

export const arena: PageFeature<ReportView> = {
  title: t.arena,
  Screen: lazyScreen(async () => (await screens()).ArenaReport),
  isFinal: isRunFinal,
  progressMs: soonestForReport,
  entry: ([view]) => ({
    subtitle: view.agent,
    standing: isRunFinal(view) ? t.solvedOf(view.solved, view.games) : t.progress(view.played, view.games),
    isOver: isRunFinal(view),
  }),
};

export const benchmarks: PageFeature<BenchmarkView> = {
  title: t.benchmark,
  NewScreen: lazyScreen<object>(async () => (await screens()).NewBenchmark),
  Screen: lazyScreen(async () => (await screens()).BenchmarkJob),
  isFinal: isJobFinal,
  progressMs: () => 0,
  entry: ([view]) => ({
    subtitle: summaryOf(view),
    standing: t.badges[view.status],
    isOver: isJobFinal(view),
  }),
};
