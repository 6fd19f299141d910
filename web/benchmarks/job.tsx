import type { VNode } from "preact";
import { useLive } from "../data/live.js";
import { formatPercent } from "../language.js";
import { reportTexts } from "../reports/messages.js";
import { isJobFinal, summaryOf } from "../reports/standing.js";
import { ConfirmButton } from "../ui/controls.js";
import { Download } from "../ui/download.js";
import { Headline, Placeholder, SyncNotice } from "../ui/screen.js";
import { t } from "./messages.js";
import { PlayerResults, SolverResults } from "./results.js";
import { Settings } from "./settings.js";

export function BenchmarkJob({ id }: { id: string }): VNode {
  const job = useLive("benchmarks", id, isJobFinal);
  const { view } = job;
  if (!view) return <Placeholder kind="benchmarks" failure={job.failure} />;
  const { status, progress } = view;
  const stop = (): unknown => job.act("cancel", {});
  return (
    <div class="column medium">
      <Headline kicker={reportTexts.benchmark} title={t.statuses[status]}>
        {summaryOf(view)}
      </Headline>
      <SyncNotice game={job} action="stop" otherwise={view.error} />
      {!isJobFinal(view) && <progress value={progress.done} max={progress.total} aria-label={t.statuses[status]} />}
      {status !== "done" && (
        <p class="muted centred">
          {status === "queued" ? t.waiting : t.played(formatPercent(progress.done / progress.total))}
        </p>
      )}
      {!isJobFinal(view) && job.saved.player && <ConfirmButton label={t.stop} isBusy={job.isBusy} onPress={stop} />}
      {status === "done" && (
        <>
          {view.game === "noel" ? <SolverResults view={view} /> : <PlayerResults view={view} />}
          <div class="row">
            {(["csv", "ndjson"] as const).map((format) => (
              <Download key={format} kind="benchmarks" id={id} format={format} />
            ))}
          </div>
        </>
      )}
      <Settings view={view} />
    </div>
  );
}
