import { useQuery } from "@tanstack/preact-query";
import type { VNode } from "preact";
import type { MatchKind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { readView } from "../data/api.js";
import { type Arrival, type Claim, seatOf } from "../data/claim.js";
import { failureOf } from "../data/queries.js";
import { annotate, choosePlayer, distinct, noteSeries } from "../data/saved.js";
import { renewSubscriptions } from "../push/subscription.js";
import { Button } from "../ui/controls.js";
import { navigate } from "../ui/navigation.js";
import { Headline, Placeholder } from "../ui/screen.js";
import { matchTexts as t } from "./messages.js";
import { type MatchPage, pathOf, savedOf } from "./page.js";
import { nameOf } from "./seats.js";

interface Props {
  readonly kind: MatchKind;
  readonly page: MatchPage;
  readonly id: string;
  readonly offer: Claim["offer"];
}

/** The game as a watcher sees it, and by seat the token that this browser or its link has. */
async function readSeats({ kind, id, offer }: Props): Promise<{ view: MatchView; tokens: (string | undefined)[] }> {
  const view: MatchView = await readView(kind, id);
  const saved = savedOf(view);
  const held = distinct([offer?.token, ...saved.tokens, saved.invitation]);
  const seats = await Promise.all(held.map(async (token) => (await seatOf(kind, id, token)).you));
  return { view, tokens: view.players.map((_, seat) => held[seats.indexOf(seat)]) };
}

/** Asks who is holding the browser. Nothing of either seat is read until they have said. */
export function WhoIsPlaying(props: Props): VNode {
  const { kind, page, id, offer } = props;
  const query = useQuery({ queryKey: ["seats", id, offer?.token], queryFn: () => readSeats(props) });
  if (!query.data) return <Placeholder kind={kind} failure={failureOf(query)} />;
  const { view, tokens } = query.data;
  const isOpen = (seat: number): boolean => "open" in view.players[seat];

  /** With no seat, the person only watches. A guest becomes the player by joining, since someone else may join first. */
  function answer(seat?: number): void {
    const token = seat === undefined ? undefined : tokens[seat];
    const mustJoin = seat !== undefined && isOpen(seat);
    choosePlayer(kind, view.series, mustJoin ? undefined : token);
    noteSeries(kind, view);
    const isHostWithInvitation = token && offer && offer.seat !== seat && isOpen(offer.seat);
    if (isHostWithInvitation) annotate(savedOf(view), { invitation: offer.token });
    renewSubscriptions();
    const arrival: Arrival = isHostWithInvitation ? "own-invitation" : "seated";
    navigate(pathOf(kind, id), "replaceState", mustJoin ? { token } : { arrival });
  }

  return (
    <div class="column">
      <Headline kicker={page.title} title={t.who.title}>
        {t.who.lead}
      </Headline>
      <div class="card stack choices">
        {view.players.map(
          (player, seat) =>
            !("computer" in player) && (
              <Button key={seat} look="primary" onPress={() => answer(seat)}>
                {isOpen(seat) ? t.who.guest : t.who.named(nameOf(view, seat))}
              </Button>
            ),
        )}
        <Button look="quiet" onPress={() => answer()}>
          {t.who.neither}
        </Button>
      </div>
    </div>
  );
}
