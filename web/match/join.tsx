import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MatchView } from "../../contract/match/schemas.js";
import { Button, Notice, Rules } from "../ui/controls.js";
import { Form, fieldErrorsOf, textOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Headline, SyncNotice } from "../ui/screen.js";
import { matchTexts as t } from "./messages.js";
import { NameField, nameError, rememberName } from "./new-match.js";
import type { LiveMatch, MatchPage } from "./page.js";
import { seatToJoin } from "./seats.js";

/** Whether the seat was taken, with the same invitation, while this page was offering it. It is said once. */
export function useJoinedByAnother({ view, isBusy, delivery }: LiveMatch): boolean {
  const offer = useRef<{ isAccepted: boolean; takenAt?: number }>(undefined);
  if (!view) return false;
  if (seatToJoin(view) !== undefined) offer.current = { isAccepted: isBusy };
  else if (offer.current && view.status === "playing") {
    offer.current.takenAt ??= view.version;
    const wasRefused = delivery?.failure.problem?.code === "seat_taken";
    return wasRefused || (!offer.current.isAccepted && !delivery && view.version === offer.current.takenAt);
  }
  return false;
}

export function Join({
  page,
  game,
  view,
  seat,
  notice,
}: {
  notice?: string;
  page: MatchPage;
  game: LiveMatch;
  view: MatchView;
  seat: number;
}): VNode {
  const host = view.players[1 - seat];
  const errors = { name: nameError(fieldErrorsOf(game.delivery).name) };
  async function join(data: FormData): Promise<void> {
    const name = textOf(data, "name") ?? t.playerName(seat);
    if (await game.act("join", { name }, { asOtherSeat: seat !== view.you, evenIfStale: true })) rememberName(data);
  }
  return (
    <Form class="column" onSubmit={join} errors={errors}>
      <Headline kicker={page.title} title={"name" in host ? t.invited(host.name) : t.invitedByNobody} />
      <Notice text={notice} />
      <page.Preview view={view} />
      <div class="card stack">
        <h2>{common.rules}</h2>
        <Rules rules={view.rules} />
        <NameField label={t.yourName} name="name" seat={seat} />
        <SyncNotice game={errors.name ? {} : game} />
        <Button look="primary" isBusy={game.isBusy}>
          {t.join}
        </Button>
      </div>
    </Form>
  );
}
