import type { VNode } from "preact";
import { type Arrival, hasBroughtToken } from "../data/link.js";
import { useLive } from "../data/live.js";
import { SOONEST_MS } from "../data/pace.js";
import { ownToken } from "../data/saved.js";
import { Fold, Rules } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { Headline, Placeholder, SyncNotice } from "../ui/screen.js";
import { ShareLink } from "../ui/share.js";
import { ComputerGuesses } from "./computer-guesses.js";
import { t } from "./messages.js";
import { PlayerGuesses } from "./player-guesses.js";
import { Race, Replay } from "./race.js";
import { headlineOf, isFinal, isOver, partIn, subjectOf } from "./standing.js";

export function NoelSession({ id, arrival }: { id: string; arrival: Arrival }): VNode {
  const game = useLive("noel", id, isFinal, {
    soonestMs: ({ you }) => SOONEST_MS[you === null ? "waiting" : "playing"],
  });
  const { view, saved } = game;
  if (!view) return <Placeholder kind="noel" failure={game.failure} />;
  const rivalId = new URLSearchParams(location.search).get("against") ?? saved.rival;
  if (view.mode === "self-play") return rivalId ? <Race view={view} rivalId={rivalId} /> : <Replay lanes={[view]} />;

  const Board = view.mode === "computer-guesses" ? ComputerGuesses : PlayerGuesses;
  const part = partIn(view, saved);
  const { title, lead } = headlineOf(view, part);
  const hasLostSeat = part === "watcher" && hasBroughtToken(arrival, saved);
  return (
    <div class="column">
      <Headline
        kicker={part === "watcher" || !view.secretGiven ? t.title : `${t.title} · ${subjectOf(view, part, saved)}`}
        title={title}
        tab={part === "setter" && saved.code ? `${saved.code} · ${title}` : title}
        isOutcome={view.status !== "playing"}
      >
        {lead}
      </Headline>
      <SyncNotice
        game={game}
        otherwise={hasLostSeat ? common.noSeat : arrival === "own-invitation" && !isOver(view) && common.ownInvitation}
      />
      {part === "setter" && !isOver(view) && (
        <div class="card">
          <ShareLink about={t.challenge} link={`${view.watchLink}#${saved.invitation}`} text={t.challengeText} />
        </div>
      )}
      {part === "watcher" && !isOver(view) && <p class="muted centred">{common.watching}</p>}
      <Board game={game} view={view} />
      {isOver(view) && (
        <Link to={`/play/noel?mode=${part === "setter" ? "challenge" : view.mode}`} class="button primary">
          {t.again}
        </Link>
      )}
      <div>
        <Fold title={common.rules}>
          <Rules rules={view.rules} />
        </Fold>
        <Fold title={common.share.links}>
          {part === "player" && <ShareLink about={common.share.own} link={`${view.watchLink}#${ownToken(saved)}`} />}
          <ShareLink about={common.share.watch} link={view.watchLink} />
        </Fold>
      </div>
    </div>
  );
}
