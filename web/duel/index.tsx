import type { VNode } from "preact";
import type { DuelView } from "../../contract/duel/schemas.js";
import { useCreation } from "../data/creation.js";
import type { PageFeature } from "../feature.js";
import { matchTexts } from "../match/messages.js";
import { clockIn, enterMatch, MatchOptions, NameField, nameError, openSeatIn } from "../match/new-match.js";
import { matchPage } from "../match/screen.js";
import { isCalledOff } from "../match/seats.js";
import { t as noel } from "../noel/messages.js";
import { SolverChoices, SolverTitle } from "../noel/solvers.js";
import { Fold } from "../ui/controls.js";
import { Form, fieldErrorsOf, StartButton, textOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { Headline } from "../ui/screen.js";
import { Board, progressOf, Rivals } from "./board.js";
import { t } from "./messages.js";
import { Result } from "./result.js";

function NewDuel(): VNode {
  const opponent = new URLSearchParams(location.search).get("with") === "computer" ? "computer" : "friend";
  const creation = useCreation();
  async function start(data: FormData): Promise<void> {
    const rival = opponent === "friend" ? openSeatIn(data) : { computer: textOf(data, "solver") ?? ("best" as const) };
    const players = [{ name: textOf(data, "name") ?? matchTexts.playerName(0) }, rival];
    enterMatch(await creation.create("POST /v1/duels", { body: { players, ...clockIn(data) } }), data, creation);
  }
  return (
    <Form
      class="column"
      onSubmit={start}
      errors={{ name: nameError(fieldErrorsOf(creation.delivery)["players[0].name"]) }}
    >
      <Headline kicker={t.title} title={t.opponents[opponent]}>
        {t.leads[opponent]}
      </Headline>
      <div class="card stack">
        <p>{noel.rule}</p>
        <NameField label={matchTexts.yourName} name="name" seat={0} />
        {opponent === "computer" && (
          <SolverChoices label={noel.solver} name="solver" type="radio" initial={["original"]} />
        )}
        <Fold title={common.options}>
          <MatchOptions isByLink={opponent === "friend"} hasSecrets />
        </Fold>
        <StartButton creation={creation} />
      </div>
    </Form>
  );
}

function news(view: DuelView): string | undefined {
  const { you, secret, status, maxGuesses } = view;
  if (isCalledOff(view)) return undefined;
  if (status === "finished") return `${progressOf(view, 0)} ${progressOf(view, 1)} ${noel.secretWas(secret ?? "")}.`;
  if (you === null) return undefined;
  if (secret) return `${progressOf(view, you)} ${noel.secretWas(secret)}.`;
  const last = view.grids[you].turns?.at(-1);
  if (!last) return `${view.rules[0]} ${noel.rule}`;
  return `${noel.lastAnswer(last.guess, noel.counts(last.tooSmall, last.tooLarge))} ${t.guessesLeft(maxGuesses - view.grids[you].guesses)}`;
}

function inviteText({ you, grids }: DuelView): string {
  const { state, guesses } = grids[you ?? 0];
  return { open: t.challenge, solved: t.boast(guesses), unsolved: t.confession }[state];
}

export const duel: PageFeature<DuelView> = {
  ...matchPage("duel", {
    title: t.title,
    showsSecrets: ({ you, grids, secret }) => you !== null && (grids[you].guesses > 0 || secret !== null),
    awaited: ({ grids, players }) =>
      [...grids.keys()].filter((seat) => grids[seat].state === "open" && "name" in players[seat]),
    deadlines: ({ grids }) => grids.map(({ deadline }) => deadline),
    hasPlayed: ({ grids }, seat) => grids[seat].guesses > 0,
    computerTitle: (solver) => <SolverTitle name={solver} />,
    prompt: ({ grids }, seat) => noel.awaited.player(grids[seat].guesses + 1),
    news,
    inviteText,
    Preview: Rivals,
    Board,
    Review: Result,
  }),
  NewScreen: NewDuel,
};
