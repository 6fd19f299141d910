import type { VNode } from "preact";
import type { ReportView } from "../../contract/arena/schemas.js";
import { useLive } from "../data/live.js";
import { soonestForReport } from "../data/pace.js";
import { t as noel } from "../noel/messages.js";
import { reportTexts } from "../reports/messages.js";
import { isRunFinal } from "../reports/standing.js";
import { Download } from "../ui/download.js";
import { Facts } from "../ui/figures.js";
import { common } from "../ui/messages.js";
import { Headline, Placeholder, SyncNotice } from "../ui/screen.js";
import { t } from "./messages.js";
import { Scores } from "./scores.js";
import { Transcripts } from "./transcripts.js";

const settingsOf = (view: ReportView): [string, string][] => [
  [t.games, String(view.games)],
  [t.codes, noel.codeSize(view.length, view.base - 1)],
  [t.maxGuesses, String(view.maxGuesses)],
  [common.seed, view.seed ?? t.seedHidden],
  [t.release, view.release],
];

export function ArenaReport({ id }: { id: string }): VNode {
  const run = useLive("arena", id, isRunFinal, { soonestMs: soonestForReport });
  const { view } = run;
  if (!view) return <Placeholder kind="arena" failure={run.failure} />;
  return (
    <div class="column wide">
      <Headline kicker={reportTexts.arena} title={view.agent}>
        {reportTexts.progress(view.played, view.games)}
      </Headline>
      {view.task === "deduce" && <p class="centred">{t.tasks.deduce}</p>}
      <SyncNotice game={run} />
      {view.task === "deduce" && view.taskVersion === 1 && <p class="notice">{t.oldPuzzles}</p>}
      {view.finishedEarly && <p class="notice">{t.finishedEarly}</p>}
      {view.played > 0 ? <Scores view={view} /> : <p class="muted centred">{t.nothingYet}</p>}
      <Facts title={common.settings} facts={settingsOf(view)} />
      <Transcripts view={view} />
      <div class="row">
        <Download kind="arena" id={id} format="ndjson" />
      </div>
      <small class="muted centred">
        {t.caveat} {view.seededByCaller && t.seeded}
      </small>
    </div>
  );
}
