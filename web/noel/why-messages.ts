import { enFormat, frFormat } from "../../core/language.js";
import type { SolverName } from "../../core/noel/solvers/index.js";
import { inLanguage } from "../language.js";

/** What a sentence may say of a guess. */
export interface Facts {
  readonly guess: string;
  readonly previous: string;
  readonly codes: string;
  readonly largest: string;
  readonly answers: number;
  readonly bits: string;
}

type Rules = Record<Exclude<SolverName, "best"> | "book", (facts: Facts) => string>;

const en = {
  rules: {
    original: ({ previous, guess }) =>
      `This solver counts up from its last guess to the next code that fits every answer${guess < previous ? ", starting again from zero at the top" : ""}: after ${previous}, that is ${guess}.`,
    random: ({ guess, codes }) =>
      `There is no reason to prefer ${guess}: this solver drew it by chance from the ${codes} codes that fit.`,
    minimax: ({ guess, codes, largest }) =>
      `This solver makes the worst case as small as it can: whatever the answer, ${guess} leaves at most ${largest} of the ${codes} codes.`,
    "most-parts": ({ guess, answers }) =>
      `This solver plays the guess that can get the most different answers: ${guess} can get ${answers}.`,
    entropy: ({ guess, bits }) =>
      `This solver plays the guess whose answer tells the most on average: ${guess} is worth ${bits} bits.`,
    book: ({ guess }) =>
      `This solver reads ${guess} from its book, a list made in advance by playing guesses out to the end and keeping the one that finished soonest.`,
  } satisfies Rules as Rules,
  ahead: {
    same: "Looking only one answer ahead would choose the same guess here.",
    level: (other: string, bits: string) =>
      `Looking only one answer ahead would choose ${other}. Both tell ${bits} bits now, so only the later guesses can set them apart.`,
    trade: (other: string, more: string, guess: string, less: string) =>
      `Looking only one answer ahead would choose ${other}, which tells ${more} bits now. The book settles for ${guess}, at ${less}, because it judges a guess by the whole game.`,
    gain: (without: string, withBook: string) =>
      `Over whole games, looking further ahead cuts the mean from ${without} guesses to ${withBook}.`,
  },
  opening: "With no answer to go on yet, this solver starts from a random code.",
  given: "The solver did not choose this first guess: it was given to it.",
  onlyCode: "This is the only code that fits every answer.",
  corrected: "This guess was chosen before an earlier answer was corrected.",
  offBook: "Its book of prepared guesses does not cover this game.",
  probe: "It cannot be the code, but what its answer will tell is worth more than a chance of winning at once.",
  bit: "A bit is a unit of information: on average, each bit halves the codes left.",
  splits: (guess: string, codes: number) =>
    `Before this guess, ${enFormat.count(codes, "code was", "codes were")} left. Here is how ${guess} splits ${codes === 1 ? "it" : "them"}.`,
  legend: "Each bar is the codes that one answer would leave.",
  inBold: "The answer given is in bold.",
  noCode: "No code that fits the earlier rows gives this answer.",
};

const fr: typeof en = {
  rules: {
    original: ({ previous, guess }) =>
      `Ce solveur compte à partir de son dernier essai jusqu'au premier code compatible avec toutes les réponses${guess < previous ? ", en repartant de zéro une fois au bout" : ""} : après ${previous}, c'est ${guess}.`,
    random: ({ guess, codes }) =>
      `Il n'y a aucune raison de préférer ${guess} : ce solveur l'a tiré au hasard parmi les ${codes} codes compatibles.`,
    minimax: ({ guess, codes, largest }) =>
      `Ce solveur réduit le plus possible le pire des cas : quelle que soit la réponse, ${guess} laisse au plus ${largest} des ${codes} codes.`,
    "most-parts": ({ guess, answers }) =>
      `Ce solveur joue l'essai qui peut recevoir le plus de réponses différentes : ${guess} peut en recevoir ${answers}.`,
    entropy: ({ guess, bits }) =>
      `Ce solveur joue l'essai dont la réponse est, en moyenne, la plus instructive : ${guess} vaut ${bits} ${bits < "2" ? "bit" : "bits"}.`,
    book: ({ guess }) =>
      `Ce solveur lit ${guess} dans son répertoire, une liste établie d'avance en jouant des essais jusqu'au bout et en gardant celui qui finissait le plus tôt.`,
  },
  ahead: {
    same: "En ne prévoyant qu'une réponse, on choisirait ici le même essai.",
    level: (other, bits) =>
      `En ne prévoyant qu'une réponse, on choisirait ${other}. Les deux valent ${bits} bits pour l'instant : seuls les essais suivants peuvent les départager.`,
    trade: (other, more, guess, less) =>
      `En ne prévoyant qu'une réponse, on choisirait ${other}, qui vaut ${more} bits pour l'instant. Le répertoire se contente de ${guess}, qui en vaut ${less}, car il juge un essai sur la partie entière.`,
    gain: (without, withBook) =>
      `Sur des parties entières, prévoir plus loin ramène la moyenne de ${without} essais à ${withBook}.`,
  },
  opening: "Faute de réponse sur laquelle s'appuyer, ce solveur commence par un code tiré au hasard.",
  given: "Le solveur n'a pas choisi ce premier essai : on le lui a imposé.",
  onlyCode: "C'est le seul code compatible avec toutes les réponses.",
  corrected: "Cet essai a été choisi avant la correction d'une réponse précédente.",
  offBook: "Son répertoire d'essais préparés ne couvre pas cette partie.",
  probe:
    "Ce ne peut pas être le code, mais ce que sa réponse apprendra vaut mieux qu'une chance de gagner tout de suite.",
  bit: "Le bit est une unité d'information : en moyenne, chaque bit divise par deux le nombre de codes restants.",
  splits: (guess, codes) =>
    `Avant cet essai, il restait ${frFormat.count(codes, "code")}. Voici comment ${guess} ${codes === 1 ? "le classe" : "les répartit"}.`,
  legend: "Chaque barre représente les codes qu'une réponse laisserait.",
  inBold: "La réponse donnée est en gras.",
  noCode: "Aucun code compatible avec les lignes précédentes ne donne cette réponse.",
};

export const why = inLanguage({ en, fr });
