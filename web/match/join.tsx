import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Claim } from "../data/claim.js";
import { Button, Rules } from "../ui/controls.js";
import { Form, fieldErrorsOf, textOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Headline, SyncNotice } from "../ui/screen.js";
import { matchTexts as t } from "./messages.js";
import { NameField, nameError, rememberName } from "./new-match.js";
import type { LiveMatch, MatchPage } from "./page.js";

interface JoinProps {
  readonly page: MatchPage;
  readonly game: LiveMatch;
  readonly view: MatchView;
  readonly offer: NonNullable<Claim["offer"]>;
}

/** The visitor is a watcher until the server has accepted their name. */
export function Join({ page, game, view, offer: { token, seat } }: JoinProps): VNode {
  const host = view.players[1 - seat];
  const errors = { name: nameError(fieldErrorsOf(game.delivery).name) };
  async function join(data: FormData): Promise<void> {
    const name = textOf(data, "name") ?? t.playerName(seat);
    if (await game.act("join", { name }, { token, evenIfStale: true })) rememberName(data);
  }
  return (
    <Form class="column" onSubmit={join} errors={errors}>
      <Headline kicker={page.title} title={"name" in host ? t.invited(host.name) : t.invitedByNobody} />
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
