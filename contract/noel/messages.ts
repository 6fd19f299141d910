import { enFormat, frFormat, type Language, phrasebook } from "../../core/language.js";
import type { Size } from "../../core/noel/code.js";
import { phrases } from "../phrases.js";

const enShape = ({ length, base }: Size): string => `${enFormat.count(length, "digit")} from 0 to ${base - 1}`;
const frShape = ({ length, base }: Size): string => `${frFormat.count(length, "chiffre")} de 0 à ${base - 1}`;

const en = {
  preview: ["A code to crack", "Find the secret digits from how many are too small and too large."],
  rules: (size: Size) => [
    `The secret is a code of ${enShape(size)}. Digits may repeat, and it may begin with 0.`,
    "Each guess is compared with the secret, place by place.",
    "The answer counts the digits of the guess that are too small (tooSmall) and too large (tooLarge), without saying which.",
    `The two counts add up to at most ${size.length}. When both are 0, the code is found.`,
  ],
  pending: (turn: number, guess: string) =>
    `Guess ${turn} is ${guess}. How many of its digits are too small, and how many too large?`,
  firstGuess: (size: Size) => `Find the secret: ${enShape(size)}.`,
  answered: (guess: string, tooSmall: number, tooLarge: number) =>
    `${guess}: ${tooSmall} too small, ${tooLarge} too large.`,
  remaining: (codes: number) => `${enFormat.count(codes, "code fits", "codes fit")} the answers so far.`,
  solved: (secret: string, turns: number) => `Found: ${secret}, in ${enFormat.count(turns, "guess", "guesses")}.`,
  suspects: (suspects: readonly number[]): string =>
    suspects.length > 0
      ? `No code fits these answers. If only one is wrong, it is turn ${suspects.join(" or ")}.`
      : "No code fits these answers, and more than one of them is wrong.",
  waysOut: "Correct an answer, undo, or reveal your code to see what is wrong.",
  revealed: (secret: string) => `The secret was ${secret}.`,
  wrongTurns: (turns: readonly number[]) =>
    `Wrongly answered: ${turns.length === 1 ? "turn" : "turns"} ${turns.join(", ")}.`,
  exhausted: `${phrases.en.exhausted}.`,
  codeForm: 'Must be a code: a string of digits such as "04711", or a list of digits.',
  code: {
    "not-digits": (size: Size) => `Must hold only digits: ${enShape(size)}.`,
    "leading-zeros": (size: Size) =>
      `Must have ${enFormat.count(size.length, "digit")}. A JSON number loses its leading zeros, so send the code as a string, in quotes.`,
    "wrong-length": (size: Size) =>
      `Must have exactly ${enFormat.count(size.length, "digit")}, leading zeros included.`,
    "digit-too-high": (size: Size) => `Has a digit that is too high: codes here have ${enShape(size)}.`,
  },
  moreGamesThanCodes: (codes: number) =>
    `Must be at most ${enFormat.number(codes)}, the number of codes: every game has a secret of its own.`,
  refusals: {
    "nothing-to-undo": "There is nothing to take back or correct yet. Play first.",
    "wrong-mode":
      "That action belongs to another mode: answers, undo and corrections to computer-guesses, and guesses to player-guesses.",
    "no-pending-guess":
      "No code fits the answers, so no guess is pending. Undo or correct an answer, or reveal your code.",
    "illegal-answer": "Neither count may be negative, and together they may not exceed the number of digits.",
    "no-such-turn": "That turn has not been answered. Turns are numbered from 1.",
  },
};

const fr: typeof en = {
  preview: ["Un code à percer", "Trouvez les chiffres secrets en sachant combien sont trop petits et trop grands."],
  rules: (size) => [
    `Le secret est un code de ${frShape(size)}. Un chiffre peut se répéter, et le code peut commencer par 0.`,
    "Chaque essai est comparé au secret, position par position.",
    "La réponse compte les chiffres de l'essai qui sont trop petits (tooSmall) et trop grands (tooLarge), sans dire lesquels.",
    `La somme des deux ne dépasse pas ${size.length}. Quand les deux valent 0, le code est trouvé.`,
  ],
  pending: (turn, guess) =>
    `L'essai ${turn} est ${guess}. Combien de ses chiffres sont trop petits, et combien trop grands ?`,
  firstGuess: (size) => `Trouvez le secret : ${frShape(size)}.`,
  answered: (guess, tooSmall, tooLarge) =>
    `${guess} : ${frFormat.count(tooSmall, "trop petit")}, ${frFormat.count(tooLarge, "trop grand")}.`,
  remaining: (codes) => `${frFormat.count(codes, "code convient", "codes conviennent")} encore.`,
  solved: (secret, turns) => `Trouvé : ${secret}, en ${frFormat.count(turns, "essai")}.`,
  suspects: (suspects) =>
    suspects.length > 0
      ? `Aucun code ne convient à ces réponses. Si une seule est fausse, c'est celle du tour ${suspects.join(" ou ")}.`
      : "Aucun code ne convient à ces réponses, et plusieurs sont fausses.",
  waysOut: "Corrigez une réponse, annulez, ou révélez votre code pour voir ce qui est faux.",
  revealed: (secret) => `Le secret était ${secret}.`,
  wrongTurns: (turns) =>
    `${turns.length === 1 ? "Réponse fausse au tour" : "Réponses fausses aux tours"} ${turns.join(", ")}.`,
  exhausted: `${phrases.fr.exhausted}.`,
  codeForm: 'Doit être un code : une chaîne de chiffres comme "04711", ou une liste de chiffres.',
  code: {
    "not-digits": (size) => `Ne doit contenir que des chiffres : ${frShape(size)}.`,
    "leading-zeros": (size) =>
      `Doit compter ${frFormat.count(size.length, "chiffre")}. Un nombre JSON perd ses zéros initiaux : envoyez le code entre guillemets.`,
    "wrong-length": (size) =>
      `Doit compter exactement ${frFormat.count(size.length, "chiffre")}, zéros initiaux compris.`,
    "digit-too-high": (size) => `Contient un chiffre trop élevé : ici, un code a ${frShape(size)}.`,
  },
  moreGamesThanCodes: (codes) =>
    `Doit valoir au plus ${frFormat.number(codes)}, le nombre de codes : chaque partie a son propre secret.`,
  refusals: {
    "nothing-to-undo": "Il n'y a encore rien à annuler ni à corriger. Jouez d'abord.",
    "wrong-mode":
      "Cette action relève d'un autre mode : answers, undo et corrections de computer-guesses, guesses de player-guesses.",
    "no-pending-guess":
      "Aucun code ne convient, donc aucun essai n'attend de réponse. Annulez ou corrigez une réponse, ou révélez votre code.",
    "illegal-answer":
      "Aucun des deux nombres ne peut être négatif, et leur somme ne peut dépasser le nombre de chiffres.",
    "no-such-turn": "Ce tour n'a pas reçu de réponse. Les tours sont numérotés à partir de 1.",
  },
};

export const messages: Record<Language, typeof en> = { en, fr };

export const sayNoel = phrasebook(messages);
