import type { Duel } from "../../core/duel/duel.js";
import { enFormat, frFormat, type Language } from "../../core/language.js";
import { phrases } from "../phrases.js";

const en = {
  preview: ["A duel at Noël", "One secret code, and a grid each. Whoever finds it in fewer guesses wins."],
  computer: phrases.en.computer,
  rules: ({ maxGuesses, turnSeconds, strictClock }: Duel) => [
    "Both players look for the same secret, each on a grid that the other cannot see, and each at their own pace.",
    `A grid allows ${enFormat.count(maxGuesses, "guess", "guesses")}. Finding the code beats not finding it, and then fewer guesses win.`,
    ...(turnSeconds
      ? [
          `${strictClock ? "Once both seats are taken" : "From their first guess"}, a player who takes over ${enFormat.duration(turnSeconds)} for a guess has their grid closed.`,
        ]
      : []),
  ],
  closed: {
    solved: (name: string, guesses: number) =>
      `${name} found the code in ${enFormat.count(guesses, "guess", "guesses")}.`,
    unsolved: phrases.en.outOfGuesses,
    resignation: phrases.en.gaveUp,
    timeout: phrases.en.outOfTime,
  },
  waiting: phrases.en.waiting,
  searching: (names: string[]) => `${names.join(" and ")} ${names.length > 1 ? "have" : "has"} yet to finish.`,
  wins: phrases.en.wins,
  draw: "It is a draw.",
  refusals: {
    "grid-closed": "Your grid is closed. The duel ends when the other one closes too.",
    "not-joined": "Join the duel before you guess.",
  },
};

const fr: typeof en = {
  preview: ["Un duel au jeu de Noël", "Un même code secret, une grille chacun. Qui le trouve en moins d'essais gagne."],
  computer: phrases.fr.computer,
  rules: ({ maxGuesses, turnSeconds, strictClock }) => [
    "Les deux joueurs cherchent le même secret, chacun à son rythme, sur une grille que l'autre ne voit pas.",
    `Une grille permet ${frFormat.count(maxGuesses, "essai")}. Qui trouve le code l'emporte ; si les deux le trouvent, c'est celui qui a fait le moins d'essais.`,
    ...(turnSeconds
      ? [
          `${strictClock ? "Dès que les deux places sont prises" : "Dès son premier essai"}, un joueur qui met plus de ${frFormat.duration(turnSeconds)} à jouer voit sa grille se fermer.`,
        ]
      : []),
  ],
  closed: {
    solved: (name, guesses) => `${name} a trouvé le code en ${frFormat.count(guesses, "essai")}.`,
    unsolved: phrases.fr.outOfGuesses,
    resignation: phrases.fr.gaveUp,
    timeout: phrases.fr.outOfTime,
  },
  waiting: phrases.fr.waiting,
  searching: (names) => `${names.join(" et ")} ${names.length > 1 ? "n'ont" : "n'a"} pas encore fini.`,
  wins: phrases.fr.wins,
  draw: "Match nul.",
  refusals: {
    "grid-closed": "Votre grille est fermée. Le duel prendra fin quand l'autre le sera aussi.",
    "not-joined": "Rejoignez le duel avant de proposer un code.",
  },
};

export const messages: Record<Language, typeof en> = { en, fr };
