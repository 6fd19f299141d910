import { enFormat, frFormat, type Language, phrasebook } from "../../core/language.js";
import { phrases } from "../phrases.js";

const LISTED = 20;

const numbers = (games: number[]): string => games.slice(0, LISTED).join(", ") + (games.length > LISTED ? ", …" : "");

const en = {
  preview: ["An agent in the arena", "An AI agent against a near-optimal solver, on the same secrets."],
  runRule: (games: number) =>
    `The run has ${enFormat.count(games, "game")}, numbered from 1, each with a secret of its own. Play them in any order.`,
  gameRule: (maxGuesses: number) =>
    `Each game allows ${enFormat.count(maxGuesses, "guess", "guesses")}, and fewer is better. An unsolved game counts as ${maxGuesses + 1}.`,
  deduceRule: "Each game begins with some guesses that are given, with their answers. Exactly one code fits them all.",
  given: "Exactly one code fits the answers in `given`.",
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
  playHasOneVersion: "The task `play` has only version 1.",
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
  playHasOneVersion: "La tâche `play` n'a que la version 1.",
  tooManyCodes: (most) => `Une épreuve est limitée à ${frFormat.number(most)} codes. Réduisez la longueur ou la base.`,
};

export const messages: Record<Language, typeof en> = { en, fr };

export const sayArena = phrasebook(messages);
