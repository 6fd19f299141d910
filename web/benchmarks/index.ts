import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import type { PageFeature } from "../feature.js";
import { BenchmarkJob, isFinal } from "./job.js";
import { t } from "./messages.js";
import { NewBenchmark } from "./new-job.js";
import { summaryOf } from "./settings.js";

export const benchmarks: PageFeature<BenchmarkView> = {
  title: t.title,
  card: { summary: t.summary, ways: [["", t.start]] },
  NewScreen: NewBenchmark,
  Screen: BenchmarkJob,
  isFinal,
  progressMs: () => 0,
  entries: (listed) =>
    listed.map(({ saved, view }) => ({
      games: [saved],
      subtitle: summaryOf(view),
      standing: t.badges[view.status],
      isOver: isFinal(view),
    })),
};
