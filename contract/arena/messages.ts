import type { Habit } from "../../core/arena/diagnosis.js";
import { enFormat, frFormat, type Language, phrasebook } from "../../core/language.js";
import { phrases } from "../phrases.js";

const LISTED = 20;

const numbers = (games: number[]): string => games.slice(0, LISTED).join(", ") + (games.length > LISTED ? ", …" : "");

const habitNames = {
  en: { repeated: "repeats its guesses", swapped: "swaps too small and too large", older: "forgets older answers" },
  fr: {
    repeated: "répète ses essais",
    swapped: "confond trop petit et trop grand",
    older: "oublie les réponses anciennes",
  },
};

const en = {
  preview: ["An agent in the arena", "An AI agent against a near-optimal solver, on the same secrets."],
  runRule: (games: number) =>
    `The run has ${enFormat.count(games, "game")}, numbered from 1, each with a secret of its own. Play them in any order.`,
  gameRule: (maxGuesses: number) =>
    `Each game allows ${enFormat.count(maxGuesses, "guess", "guesses")}, and fewer is better. An unsolved game counts as ${maxGuesses + 1}.`,
  deduceRule: "Each game begins with some guesses that are given, with their answers. Exactly one code fits them all.",
  given: "Exactly one code fits the answers in `given`.",
  /** For the command and the page alike. */
  findings: {
    slips: {
      repeated: "Repeats an earlier guess",
      swapped: "Fits the latest answer with its counts swapped",
      older: "Breaks only an older answer",
      latest: "Breaks the latest answer",
    },
    habitsOf: (agent: string, habits: readonly Habit[]) =>
      habits.length > 0
        ? `Far more often than chance would, ${agent} ${habits.map((habit) => habitNames.en[habit]).join(", and ")}.`
        : `No habit of ${agent} stands out from chance.`,
    onPurpose: "The solver “best” also plays guesses that were ruled out, on purpose, since they can tell it more.",
    pValue:
      "p is the p-value of an exact paired permutation test. Under 0.05 means that luck alone would seldom give such a lead.",
  },
  closed: {
    finish: "This game was given up.",
    "no-code": "The agent's replies held no code.",
    "cut-off": "The agent's replies were cut off by the token limit.",
    refused: "The model's provider refused the prompt.",
  },
  guessesLeft: phrases.en.guessesLeft,
  gamesLeft: (games: number[]) =>
    games.length > 0
      ? `${enFormat.count(games.length, "game remains", "games remain")}: ${numbers(games)}.`
      : "The run is over, and its report is final.",
  noSuchGame: (games: number) => `This run's games are numbered from 1 to ${games}.`,
  tooManyCodes: (most: number) =>
    `An arena run is limited to ${enFormat.number(most)} codes. Lower the length or the base.`,
};

const fr: typeof en = {
  preview: ["Un agent dans l'arène", "Un agent d'IA face à un solveur presque optimal, sur les mêmes secrets."],
  runRule: (games) =>
    `L'épreuve compte ${frFormat.count(games, "partie")}. Les parties sont numérotées à partir de 1, ont chacune leur secret et se jouent dans n'importe quel ordre.`,
  gameRule: (maxGuesses) =>
    `Chaque partie permet ${frFormat.count(maxGuesses, "essai")} ; moins il en faut, mieux c'est. Une partie non résolue compte pour ${maxGuesses + 1}.`,
  deduceRule: "Chaque partie commence par des essais donnés, avec leurs réponses. Un seul code convient à toutes.",
  given: "Un seul code convient aux réponses de `given`.",
  findings: {
    slips: {
      repeated: "Répète un essai déjà joué",
      swapped: "Convient à la dernière réponse inversée",
      older: "Ne contredit qu'une réponse ancienne",
      latest: "Contredit la dernière réponse",
    },
    habitsOf: (agent, habits) =>
      habits.length > 0
        ? `Bien plus souvent que par hasard, ${agent} ${habits.map((habit) => habitNames.fr[habit]).join(", et ")}.`
        : `Aucune habitude de ${agent} ne se distingue du hasard.`,
    onPurpose: "Le solveur « best » joue lui aussi des essais exclus, exprès, car ils peuvent lui en apprendre plus.",
    pValue:
      "p est la valeur p d'un test exact de permutation apparié. Sous 0,05, le hasard seul donnerait rarement une telle avance.",
  },
  closed: {
    finish: "Cette partie a été abandonnée.",
    "no-code": "Les réponses de l'agent ne contenaient aucun code.",
    "cut-off": "Les réponses de l'agent ont été coupées par la limite de jetons.",
    refused: "Le fournisseur du modèle a refusé la requête.",
  },
  guessesLeft: phrases.fr.guessesLeft,
  gamesLeft: (games) =>
    games.length > 0
      ? `Il reste ${frFormat.count(games.length, "partie")} : ${numbers(games)}.`
      : "L'épreuve est terminée, et son rapport est définitif.",
  noSuchGame: (games) => `Les parties de cette épreuve sont numérotées de 1 à ${games}.`,
  tooManyCodes: (most) => `Une épreuve est limitée à ${frFormat.number(most)} codes. Réduisez la longueur ou la base.`,
};

export const messages: Record<Language, typeof en> = { en, fr };

export const sayArena = phrasebook(messages);
