import type { ReportView } from "../../contract/arena/schemas.js";
import { soonestForReport } from "../data/pace.js";
import type { PageFeature } from "../feature.js";
import { t } from "./messages.js";
import { ArenaReport, isFinal } from "./report.js";

export const arena: PageFeature<ReportView> = {
  title: t.title,
  Screen: ArenaReport,
  isFinal,
  progressMs: soonestForReport,
  entries: (listed) =>
    listed.map(({ saved, view }) => ({
      games: [saved],
      subtitle: view.agent,
      standing: isFinal(view) ? t.solvedOf(view.solved, view.games) : t.progress(view.played, view.games),
      isOver: isFinal(view),
    })),
};
