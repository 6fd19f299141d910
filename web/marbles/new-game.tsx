import type { VNode } from "preact";
import type { BodyOf } from "../../client/types.js";
import { MAX_MARBLES } from "../../core/marbles/strategy.js";
import { useCreation } from "../data/creation.js";
import { matchTexts } from "../match/messages.js";
import { clockIn, enterMatch, MatchOptions, NameField, nameError, openSeatIn } from "../match/new-match.js";
import { Fold } from "../ui/controls.js";
import { type FieldErrors, Form, fieldErrorsOf, Input, Select, StartButton, textOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Headline } from "../ui/screen.js";
import { t } from "./messages.js";

type Opponent = keyof typeof t.opponents;

function bodyOf(data: FormData, opponent: Opponent): BodyOf<"POST /v1/marbles"> {
  const others = {
    friend: openSeatIn(data),
    computer: { computer: textOf(data, "level") },
    device: { name: textOf(data, "other") ?? matchTexts.playerName(1) },
  };
  const isSecond = textOf(data, "first") === "them";
  const players = [{ name: textOf(data, "name") ?? matchTexts.playerName(isSecond ? 1 : 0) }, others[opponent]];
  const marbles = textOf(data, "marbles");
  const maxTake = textOf(data, "maxTake");
  const lastMarble = textOf(data, "lastMarble");
  return { players: isSecond ? players.reverse() : players, marbles, maxTake, lastMarble, ...clockIn(data) };
}

function byControl({ marbles, maxTake, ...refused }: FieldErrors, opponent: Opponent): FieldErrors {
  const first = nameError(refused["players[0].name"]);
  const second = nameError(refused["players[1].name"]);
  return { marbles, maxTake, ...(opponent === "device" ? { name: first, other: second } : { name: first ?? second }) };
}

export function NewMarbles(): VNode {
  const asked = new URLSearchParams(location.search).get("with");
  const opponent: Opponent = asked === "computer" || asked === "device" ? asked : "friend";
  const creation = useCreation();

  async function start(data: FormData): Promise<void> {
    enterMatch(await creation.create("POST /v1/marbles", { body: bodyOf(data, opponent) }), data, creation);
  }

  return (
    <Form class="column" onSubmit={start} errors={byControl(fieldErrorsOf(creation.delivery), opponent)}>
      <Headline kicker={t.title} title={t.opponents[opponent]}>
        {t.summary}
      </Headline>
      <div class="card stack">
        <NameField
          label={opponent === "device" ? matchTexts.playerName(0) : matchTexts.yourName}
          name="name"
          seat={0}
        />
        {opponent === "device" && <NameField label={matchTexts.playerName(1)} name="other" seat={1} />}
        {opponent === "computer" && (
          <Select label={t.level} name="level" options={Object.entries(t.levels)} initial="casual" />
        )}
        <Input label={t.pile} name="marbles" type="number" max={MAX_MARBLES} placeholder={t.randomPile} />
        <Fold title={common.options}>
          {opponent !== "device" && <Select label={t.first} name="first" options={Object.entries(t.starters)} />}
          <Input label={t.maxTake} name="maxTake" type="number" placeholder="3" />
          <Select label={t.lastMarble} name="lastMarble" options={Object.entries(t.endings)} />
          <MatchOptions isByLink={opponent === "friend"} />
        </Fold>
        <StartButton creation={creation} />
      </div>
    </Form>
  );
}
