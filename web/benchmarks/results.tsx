import type { VNode } from "preact";
import { type Placed, rankingOf } from "../../contract/benchmarks/ranking.js";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import { formatNumber, formatPercent } from "../language.js";
import { t as marbles } from "../marbles/messages.js";
import { matchTexts } from "../match/messages.js";
import { t as noel } from "../noel/messages.js";
import { useSolverTitles } from "../noel/solvers.js";
import { Fold } from "../ui/controls.js";
import { Bars, DataTable, formatInterval, percentOf } from "../ui/figures.js";
import { common } from "../ui/messages.js";
import { t } from "./messages.js";

type JobOf<Game> = Extract<BenchmarkView, { game: Game }>;
function Histogram({ results }: { results: Placed[] }): VNode {
  const counts = Array.from({ length: Math.max(...results.map(({ max }) => max)) }, (_, i) => i + 1);
  const tallest = Math.max(...results.flatMap(({ histogram }) => Object.values(histogram)));
  return (
    <figure class="card stack">
      <figcaption>{t.histogram}</figcaption>
      <ul class="legend">
        {results.map(({ solver }, i) => (
          <li key={solver}>
            <i class={`series-${i}`} />
            {solver}
          </li>
        ))}
      </ul>
      <div class="histogram" aria-hidden="true">
        <span class="peak">{formatPercent(tallest / results[0].games)}</span>
        {counts.map((guesses) => (
          <div key={guesses}>
            <div>
              {results.map(({ solver, histogram }, i) => (
                <i key={solver} class={`series-${i}`} style={{ height: percentOf(histogram[guesses] ?? 0, tallest) }} />
              ))}
            </div>
            <span>{guesses}</span>
          </div>
        ))}
      </div>
      <Fold title={t.figures}>
        <DataTable
          label={t.figures}
          head={[t.guesses, ...results.map(({ solver }) => solver)]}
          rows={counts.map((guesses) => [
            guesses,
            ...results.map(({ histogram }) => formatNumber(histogram[guesses] ?? 0)),
          ])}
        />
      </Fold>
    </figure>
  );
}

const leadOf = ({ lead }: Placed): string =>
  lead
    ? lead.guesses === 0
      ? t.level
      : `${formatNumber(lead.guesses, 2)} ${lead.isClear ? t.clear : t.unclear}`
    : "–";

export function SolverResults({ view }: { view: JobOf<"noel"> }): VNode {
  const { titleOf } = useSolverTitles();
  const results = rankingOf(view).map((result) => ({ ...result, solver: titleOf(result.solver) }));
  return (
    <>
      <div class="card stack">
        <DataTable
          label={t.statuses.done}
          head={[noel.solver, t.mean, t.lead]}
          rows={results.map((each) => [`${each.rank}. ${each.solver}`, formatNumber(each.mean, 2), leadOf(each)])}
        />
        {results.length > 1 && <small class="muted">{t.leadKey}</small>}
        <Fold title={t.details}>
          <DataTable
            label={t.details}
            head={[noel.solver, common.interval, t.worst, t.msPerGame]}
            rows={results.map(({ solver, ci95, max, searchMs }) => [
              solver,
              formatInterval(ci95),
              max,
              formatNumber(searchMs.p50, 3),
            ])}
          />
        </Fold>
      </div>
      <Histogram results={results} />
    </>
  );
}

export function PlayerResults({ view: { results } }: { view: JobOf<"marbles"> }): VNode {
  const areAlike = results[0].player === results[1].player;
  const labels = results.map(({ player }, seat) =>
    areAlike ? `${matchTexts.playerName(seat)} (${marbles.levels[player]})` : marbles.levels[player],
  );
  return (
    <>
      <Bars
        title={t.winRate}
        scale={1}
        bars={results.map(({ wins, games, winRate, ci95 }, seat) => ({
          label: labels[seat],
          value: winRate,
          text: `${formatNumber(wins)} / ${formatNumber(games)} · ${formatPercent(winRate)}`,
          interval: ci95,
        }))}
      />
      <div class="card">
        <DataTable
          label={t.statuses.done}
          head={[t.player, common.interval, t.winsFirst, t.mistakes]}
          rows={results.map(({ ci95, winsMovingFirst, mistakes }, seat) => [
            labels[seat],
            formatInterval(ci95, formatPercent),
            formatNumber(winsMovingFirst),
            formatNumber(mistakes),
          ])}
        />
      </div>
    </>
  );
}
