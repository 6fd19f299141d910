import { enFormat, frFormat, type Language } from "../../core/language.js";
import type { Game } from "../../core/marbles/game.js";
import type { Level, Variant } from "../../core/marbles/strategy.js";
import { phrases } from "../phrases.js";

const FRENCH_LEVELS = { random: "au hasard", casual: "amateur", perfect: "parfait" };

const en = {
  preview: ["A game of Marbles", "Take turns at the pile, and mind the last marble. Open the link to play or watch."],
  computer: (level: Level) => phrases.en.computer(level),
  rules: ({ maxTake, lastMarble, turnSeconds, strictClock }: Variant & Pick<Game, "turnSeconds" | "strictClock">) => [
    "Two players take turns at one pile of marbles.",
    `On your turn, take 1 to ${maxTake} marbles, and never more than the pile holds.`,
    `Whoever takes the last marble ${lastMarble}.`,
    ...(turnSeconds
      ? [
          `Once both ${strictClock ? "seats are taken" : "have moved"}, a player who takes over ${enFormat.duration(turnSeconds)} for a move loses.`,
        ]
      : []),
  ],
  randomPile: phrases.en.randomPile,
  waiting: (marbles: number) => `${phrases.en.waiting} ${enFormat.count(marbles, "marble")} in the pile.`,
  took: phrases.en.took,
  turn: (name: string, marbles: number) => `${name}'s turn. ${enFormat.count(marbles, "marble")} left.`,
  ended: {
    "last-marble": (winner: string) => `The last marble is taken. ${winner} wins!`,
    resignation: (winner: string, loser: string) => `${loser} resigned. ${winner} wins!`,
    timeout: (winner: string, loser: string) => `${loser} ran out of time. ${winner} wins!`,
  },
  refusals: {
    "not-against-computer": "Undo and hints are only for games against the computer.",
    "nothing-to-undo": "There is nothing to take back yet. Play first.",
    "illegal-take":
      "That take is not allowed. Take at least 1 marble, and no more than the rules allow or the pile holds.",
  },
};

const fr: typeof en = {
  preview: [
    "Une partie de billes",
    "Puisez dans le tas à tour de rôle, et gare à la dernière bille. Ouvrez le lien pour jouer ou regarder.",
  ],
  computer: (level) => phrases.fr.computer(FRENCH_LEVELS[level]),
  rules: ({ maxTake, lastMarble, turnSeconds, strictClock }) => [
    "Deux joueurs puisent à tour de rôle dans un même tas de billes.",
    `À votre tour, prenez de 1 à ${maxTake} billes, jamais plus qu'il n'en reste.`,
    `Qui prend la dernière bille ${lastMarble === "loses" ? "perd" : "gagne"}.`,
    ...(turnSeconds
      ? [
          `Dès que ${strictClock ? "les deux places sont prises" : "chacun a joué"}, qui met plus de ${frFormat.duration(turnSeconds)} à jouer perd.`,
        ]
      : []),
  ],
  randomPile: phrases.fr.randomPile,
  waiting: (marbles) => `${phrases.fr.waiting} Le tas compte ${frFormat.count(marbles, "bille")}.`,
  took: phrases.fr.took,
  turn: (name, marbles) => `À ${name} de jouer. Il reste ${frFormat.count(marbles, "bille")}.`,
  ended: {
    "last-marble": (winner) => `La dernière bille est prise. ${winner} gagne !`,
    resignation: (winner, loser) => `${loser} abandonne. ${winner} gagne !`,
    timeout: (winner, loser) => `${loser} a dépassé son temps. ${winner} gagne !`,
  },
  refusals: {
    "not-against-computer": "Annuler et demander un indice ne sont possibles que contre l'ordinateur.",
    "nothing-to-undo": "Il n'y a encore rien à annuler. Jouez d'abord.",
    "illegal-take":
      "Ce coup est interdit. Prenez au moins 1 bille, sans dépasser ce que permettent les règles ni ce qui reste.",
  },
};

export const messages: Record<Language, typeof en> = { en, fr };
