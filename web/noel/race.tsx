import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { NoelView } from "../../contract/noel/schemas.js";
import { sumOf } from "../../core/numbers.js";
import { viewRequest } from "../data/api.js";
import { useRead } from "../data/queries.js";
import { formatNumber } from "../language.js";
import { Fold } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { Headline, Missing, Placeholder, ReadNotice } from "../ui/screen.js";
import { ShareLink } from "../ui/share.js";
import { Grid } from "./grid.js";
import { t } from "./messages.js";
import { useSolverTitles } from "./solvers.js";
import { Why } from "./why.js";

const ROW_MS = 650;

function verdict(lanes: NoelView[], titleOf: (solver: string | null) => string): string {
  const [first, second] = lanes.toSorted((a, b) => a.turns.length - b.turns.length);
  if (!second) return t.computerFound(first.turns.length);
  return first.turns.length === second.turns.length ? t.raceTied : t.raceOver(titleOf(first.solver));
}

function Lane({ view, title, shown, rows }: { view: NoelView; title: string; shown: number; rows: number }): VNode {
  const played = view.turns.slice(0, shown);
  const ms = sumOf(played, (turn) => turn.searchMs);
  const count = (from: string): number => played.filter(({ source }) => source === from).length;
  return (
    <section>
      <h2>{title}</h2>
      <p class="muted">
        {t.searchTime(played.length, formatNumber(ms, 2))} {count("book") > 0 && t.fromBook(count("book"))}{" "}
        {count("cache") > 0 && t.fromCache(count("cache"))}
      </p>
      <Grid
        label={title}
        size={view}
        turns={played}
        measure="searchMs"
        leastRows={rows}
        explain={(row) => <Why view={view} row={row} />}
      />
    </section>
  );
}

/** Finished self-plays, shown a row at a time. */
export function Replay({ lanes }: { lanes: NoelView[] }): VNode {
  const { titleOf, isKnown, failure } = useSolverTitles();
  const isRace = lanes.length > 1;
  const rows = Math.max(...lanes.map(({ turns }) => turns.length));
  const isInstant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [shown, setShown] = useState(isInstant ? rows : 1);
  useEffect(() => {
    const timer = shown < rows ? setTimeout(() => setShown(shown + 1), ROW_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown, rows]);
  const grids = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Rows that come one by one are followed down the screen, unless the visitor has opened one to read.
    if (shown === 1 || isInstant || grids.current?.querySelector("[aria-expanded=true]")) return;
    grids.current?.querySelector(`tbody tr:nth-child(${shown}):not(.empty)`)?.scrollIntoView({ block: "nearest" });
  }, [shown, isInstant]);
  if (!isKnown && !failure) return <Placeholder kind="noel" />;
  return (
    <div class={`column ${isRace ? "wide" : ""}`}>
      <Headline
        kicker={isRace ? t.modes.race : t.selfPlay}
        title={shown < rows ? t.searching : verdict(lanes, titleOf)}
      >
        {t.racing(lanes[0].secret ?? "")} {isRace && t.fewerWins}
      </Headline>
      <ReadNotice failure={failure} />
      <div class="lanes" ref={grids}>
        {lanes.map((lane) => (
          <Lane key={lane.id} view={lane} title={titleOf(lane.solver)} shown={shown} rows={rows} />
        ))}
      </div>
      <small class="muted centred">{t.rowsOpen}</small>
      <div class="row">
        <Link to="/play/noel?mode=race" class="button primary">
          {t.again}
        </Link>
      </div>
      <Fold title={common.share.links}>
        <ShareLink about={t.shareReplay} link={lanes[0].watchLink + (isRace ? `?against=${lanes[1].id}` : "")} />
      </Fold>
    </div>
  );
}

export function Race({ view, rivalId }: { view: NoelView; rivalId: string }): VNode {
  const { view: rival, failure } = useRead(viewRequest("noel", rivalId));
  if (!rival) return <Placeholder kind="noel" failure={failure} />;
  return rival.secret === view.secret ? <Replay lanes={[view, rival]} /> : <Missing />;
}
