import { phrases } from "../../contract/phrases.js";
import { frFormat, type Language } from "../../core/language.js";

const en = {
  goodbye: "The game is left unfinished. Goodbye!",
  tooFewLines: "the input ended before the game did",
  notUtf8: "the input is neither UTF-8 nor UTF-16 with its byte-order mark. Save it as UTF-8",
  rules: "Rules",
  player: phrases.en.playerName,
  askName: (player: string) => `${player}, what is your name?`,
  askPile: "How many marbles are in the pile? (0 for a random number)",
  askTake: (name: string) => `${name}, how many do you take?`,
  cheat: "No cheating: that take is against the rules.",
  keepInMind: "Think of a code, and write it down.",
  askCounts: "Too small, too large (such as 2 1), or undo:",
  twoCounts: "Give two numbers, such as 2 1: first the digits that are too small, then those too large.",
  undo: "undo",
  fix: "fix",
  giveUp: "give up",
  askRepair: "Type your code to see the mistake, or fix ROW SMALL LARGE (such as fix 2 1 3), or undo:",
  shouldBe: (turn: number, tooSmall: number, tooLarge: number) =>
    `Row ${turn} should be ${tooSmall} too small, ${tooLarge} too large.`,
  askToCorrect: (secret: string) => `That is if your code is ${secret}. Correct the grid? (yes or no)`,
  yesOrNo: "Answer yes or no.",
  askGuess: "Your guess, or give up:",
  searchTime: (ms: string) => `The searches took ${ms} ms in all.`,
  bitsExplained: "Each bit of information halves the codes left, on average.",
  better: (turn: number, guess: string, bits: string, best: string, bestBits: string) =>
    `Guess ${turn}, ${guess}, offered ${bits} bits; ${best} offered ${bestBits}.`,
};

const fr: typeof en = {
  goodbye: "La partie reste inachevée. Au revoir !",
  tooFewLines: "l'entrée s'est terminée avant la fin de la partie",
  notUtf8: "l'entrée n'est ni de l'UTF-8 ni de l'UTF-16 avec sa marque d'ordre des octets. Enregistrez-la en UTF-8",
  rules: "Règles",
  player: phrases.fr.playerName,
  askName: (player) => `${player}, quel est votre nom ?`,
  askPile: "Combien de billes dans le tas ? (0 pour un nombre au hasard)",
  askTake: (name) => `${name}, combien en prenez-vous ?`,
  cheat: "Pas de triche : ce coup est contraire aux règles.",
  keepInMind: "Pensez à un code, et notez-le.",
  askCounts: "Trop petits, trop grands (par exemple 2 1), ou annuler :",
  twoCounts: "Donnez deux nombres, par exemple 2 1 : d'abord les chiffres trop petits, puis les trop grands.",
  undo: "annuler",
  fix: "corriger",
  giveUp: "abandonner",
  askRepair:
    "Tapez votre code pour voir l'erreur, ou corriger LIGNE PETITS GRANDS (par exemple corriger 2 1 3), ou annuler :",
  shouldBe: (turn, tooSmall, tooLarge) =>
    `La ligne ${turn} devrait dire ${frFormat.count(tooSmall, "trop petit")}, ${frFormat.count(tooLarge, "trop grand")}.`,
  askToCorrect: (secret) => `Cela, si votre code est ${secret}. Corriger la grille ? (oui ou non)`,
  yesOrNo: "Répondez oui ou non.",
  askGuess: "Votre essai, ou abandonner :",
  searchTime: (ms) => `Les recherches ont pris ${ms} ms en tout.`,
  bitsExplained: "Chaque bit d'information divise par deux les codes restants, en moyenne.",
  better: (turn, guess, bits, best, bestBits) =>
    `L'essai ${turn}, ${guess}, offrait ${bits} bits ; ${best} en offrait ${bestBits}.`,
};

export const messages: Record<Language, typeof en> = { en, fr };
