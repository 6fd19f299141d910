import * as z from "zod";
import { optional, seed, whole } from "../../contract/fields.js";
import { drawPile, nameOf, newsOf } from "../../contract/marbles/describe.js";
import { level, pile } from "../../contract/marbles/input.js";
import { messages as gameMessages } from "../../contract/marbles/messages.js";
import { playerName } from "../../contract/match/input.js";
import { validate } from "../../contract/validate.js";
import type { Language } from "../../core/language.js";
import { move, start } from "../../core/marbles/actions.js";
import { type Game, type Player, positionOf, seatToMove, status } from "../../core/marbles/game.js";
import { DEFAULT_VARIANT } from "../../core/marbles/strategy.js";
import { isRefusal } from "../../core/refusal.js";
import { randomSeed } from "../flags.js";
import { converse, type Dialogue, Typo } from "./dialogue.js";
import { messages } from "./messages.js";

const flags = z.strictObject({ computer: optional(level), seed: optional(seed) });

const rulesIn = (language: Language): string =>
  [messages[language].rules, ...gameMessages[language].rules(DEFAULT_VARIANT).map((rule) => `  • ${rule}`)].join("\n");

function askPlayer({ ask, language }: Dialogue, seat: number): Promise<Player> {
  const { askName, player } = messages[language];
  return ask(askName(player(seat)), (line) => ({ name: validate(playerName, line || player(seat)) }));
}

function playTurn({ ask, language }: Dialogue, game: Game): Promise<Game> {
  const texts = messages[language];
  const seat = seatToMove(game);
  return ask(texts.askTake(nameOf(game, seat, language)), (line) => {
    const next = move(game, seat, validate(whole(), line), 0);
    if (isRefusal(next)) throw new Typo(`${texts.cheat}\n${rulesIn(language)}`);
    return next;
  });
}

export function playMarbles({ lang, ...options }: { lang?: Language }): Promise<void> {
  const { computer, seed = randomSeed() } = validate(flags, options);
  return converse(lang, async (dialogue) => {
    const { language } = dialogue;
    console.log(`${rulesIn(language)}\n`);
    const players = [await askPlayer(dialogue, 0), computer ? { computer } : await askPlayer(dialogue, 1)] as const;
    const marbles = await dialogue.ask(messages[language].askPile, (line) => validate(pile, line));
    for (let game = start({ ...DEFAULT_VARIANT, players, marbles, seed }); ; game = await playTurn(dialogue, game)) {
      console.clear();
      console.log(`\n${newsOf(game, language)}`);
      if (status(game) === "finished") return;
      const dots = drawPile(positionOf(game).marbles);
      if (dots) console.log(dots);
    }
  });
}
