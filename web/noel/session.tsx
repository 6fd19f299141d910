import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Claim } from "../data/claim.js";
import { useLive } from "../data/live.js";
import { SOONEST_MS } from "../data/pace.js";
import { Button, Fold, Rules } from "../ui/controls.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { Headline, Placeholder, SyncNotice } from "../ui/screen.js";
import { KeepYourLink, ShareLink } from "../ui/share.js";
import { ComputerGuesses } from "./computer-guesses.js";
import { t } from "./messages.js";
import { PlayerGuesses } from "./player-guesses.js";
import { Race, Replay } from "./race.js";
import { headlineOf, isFinal, isOver, partIn, subjectOf } from "./standing.js";

/** The friend may be looking at this screen, for its QR code. */
function HiddenCode({ code }: { code: string }): VNode {
  const [isShown, setIsShown] = useState(false);
  return (
    <p class="row start">
      <Button onPress={() => setIsShown(!isShown)}>{isShown ? t.hideCode : t.showCode}</Button>
      <strong role="status" class="code">
        {isShown && code}
      </strong>
    </p>
  );
}

export function NoelSession({ id, claim: { arrival } }: { id: string; claim: Claim }): VNode {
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
  const challenge = part === "setter" && !isOver(view) && (
    <ShareLink about={t.challenge} link={`${view.watchLink}#${saved.invitation}`} text={t.challengeText} />
  );
  return (
    <div class="column">
      <Headline
        kicker={part === "watcher" || !view.secretGiven ? t.title : `${t.title} · ${subjectOf(view, part, saved)}`}
        title={title}
        isOutcome={view.status !== "playing"}
      >
        {lead}
      </Headline>
      <SyncNotice
        game={game}
        otherwise={
          arrival === "no-seat" ? common.noSeat : arrival === "own-invitation" && !isOver(view) && common.ownInvitation
        }
      />
      <KeepYourLink saved={saved} link={`${view.watchLink}#${saved.player}`} />
      {challenge && (
        <div class="card stack">
          {view.turns.length === 0 && challenge}
          {saved.code && <HiddenCode code={saved.code} />}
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
          {part === "player" && <ShareLink about={common.share.own} link={`${view.watchLink}#${saved.player}`} />}
          {view.turns.length > 0 && challenge}
          <ShareLink about={common.share.watch} link={view.watchLink} />
        </Fold>
      </div>
    </div>
  );
}
