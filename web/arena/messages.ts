import { findings as findingsByLanguage } from "../../contract/arena/findings.js";
import { enFormat, frFormat } from "../../core/language.js";
import { inLanguage } from "../language.js";

const en = {
  nothingYet: "Scores appear as games end.",
  caveat: "Scores are unproctored: the solver is public, and an agent may have used it.",
  seeded: "The caller chose the seed, and so could work out the secrets.",
  tasks: {
    play: "Fewer guesses are better.",
    deduce: "Each game is a puzzle: its first turns are given, and leave one code.",
  },
  given: "Given",
  played: "Played",
  oldPuzzles: "These are the puzzles of release 3.0.0, many of which can be solved without reading every turn.",
  game: (game: number) => `Game ${game}`,
  statuses: { playing: "Under way", solved: "Solved", exhausted: "Unsolved" },
  notBegun: "Not begun",
  endings: {
    "out-of-guesses": "its guesses ran out",
    finish: "it was given up",
    "no-code": "its replies held no code",
    "cut-off": "its replies were cut off by the token limit",
    refused: "the provider refused the prompt",
  },
  guesses: (turns: number) => enFormat.count(turns, "guess", "guesses"),
  finishedEarly: "Some games were closed before their guesses ran out, and count as unsolved. Each says why, below.",
  solveRate: (most: number) => `Solved within ${enFormat.count(most, "guess", "guesses")}`,
  intervals: "All meet the same secrets. Brackets and whiskers give 95% intervals.",
  means: "Guesses a game: fewer is better",
  unsolvedCounts: (score: number) => `An unsolved game counts as ${score} guesses, for every player.`,
  figures: {
    efficiency: ["Efficiency", "The information that the guesses offered, out of the most that any guess could."],
    impossible: ["Impossible guesses", "Earlier answers had ruled them out. Good play makes some on purpose."],
    wasted: ["Wasted guesses", "They neither won nor ruled out a code."],
    invalid: ["Invalid guesses", "They were no code at all, and used no turn."],
  },
  /** %a and %b stand for the two names. */
  verdicts: {
    better: "%a is better than %b.",
    worse: "%a is worse than %b.",
    unclear: "No clear difference between %a and %b.",
    open: "%a against %b: the verdict comes when the run is done.",
  },
  record: (wins: number, ties: number, losses: number, p: string) =>
    `%a won on ${enFormat.count(wins, "secret")}, %b won on ${losses}, and they tied on ${ties}${p && ` (${p})`}.`,
  gap: (by: string, error: string) =>
    `The mean of %a minus that of %b is ${by}${error && `, with a standard error of ${error}`}.`,
  slipsOf: (agent: string) => `Why guesses of ${agent} were impossible`,
  ruledOutBy: (answers: string) => `Ruled out by ${answers}.`,
  answerOf: (turn: number, guess: string, counts: string) => `turn ${turn} (${guess}: ${counts})`,
  games: "Games",
  shown: "Games shown",
  codes: "Codes",
  maxGuesses: "Most guesses in a game",
  seedHidden: "Hidden until the run is done",
  release: "Release",
  needs: (solver: string, guesses: number) => `${solver} needs ${guesses}.`,
};

const fr: typeof en = {
  nothingYet: "Les scores apparaissent à mesure que les parties se terminent.",
  caveat: "Les scores ne sont pas surveillés : le solveur est public, et un agent a pu s'en servir.",
  seeded: "L'appelant a choisi la graine, et pouvait donc calculer les secrets.",
  tasks: {
    play: "Moins il faut d'essais, mieux c'est.",
    deduce: "Chaque partie est une énigme : ses premiers tours sont donnés, et ne laissent qu'un code.",
  },
  given: "Donné",
  played: "Joué",
  oldPuzzles: "Ce sont les énigmes de la version 3.0.0, dont beaucoup se résolvent sans lire tous les tours.",
  game: (game) => `Partie ${game}`,
  statuses: { playing: "En cours", solved: "Résolue", exhausted: "Non résolue" },
  notBegun: "Pas commencée",
  endings: {
    "out-of-guesses": "ses essais sont épuisés",
    finish: "elle a été abandonnée",
    "no-code": "ses réponses ne contenaient aucun code",
    "cut-off": "ses réponses ont été coupées par la limite de jetons",
    refused: "le fournisseur a refusé la requête",
  },
  guesses: (turns) => frFormat.count(turns, "essai"),
  finishedEarly:
    "Des parties ont été closes avant leur dernier essai et comptent comme non résolues. Chacune en donne la raison ci-dessous.",
  solveRate: (most) => `Résolues en ${frFormat.count(most, "essai")} au plus`,
  intervals: "Tous affrontent les mêmes secrets. Parenthèses et moustaches donnent les intervalles à 95 %.",
  means: "Essais par partie : moins, c'est mieux",
  unsolvedCounts: (score) => `Une partie non résolue compte pour ${score} essais, pour tous.`,
  figures: {
    efficiency: ["Efficacité", "L'information offerte par les essais, sur le maximum qu'un essai pouvait offrir."],
    impossible: ["Essais impossibles", "Les réponses précédentes les excluaient. Un bon joueur en fait exprès."],
    wasted: ["Essais inutiles", "Ils n'ont ni gagné ni écarté de code."],
    invalid: ["Essais mal formés", "Ce n'étaient pas des codes, et ils n'ont pas coûté de tour."],
  },
  verdicts: {
    better: "%a fait mieux que %b.",
    worse: "%a fait moins bien que %b.",
    unclear: "Pas de différence nette entre %a et %b.",
    open: "%a contre %b : le verdict viendra à la fin de l'épreuve.",
  },
  record: (wins, ties, losses, p) =>
    `%a gagne sur ${frFormat.count(wins, "secret")}, %b sur ${losses}, et ils font jeu égal sur ${ties}${p && ` (${p})`}.`,
  gap: (by, error) => `La moyenne de %a moins celle de %b vaut ${by}${error && `, avec une erreur type de ${error}`}.`,
  slipsOf: (agent) => `Pourquoi des essais de ${agent} étaient impossibles`,
  ruledOutBy: (answers) => `Exclu par ${answers}.`,
  answerOf: (turn, guess, counts) => `le tour ${turn} (${guess} : ${counts})`,
  games: "Parties",
  shown: "Parties affichées",
  codes: "Codes",
  maxGuesses: "Essais au plus par partie",
  seedHidden: "Cachée jusqu'à la fin",
  release: "Version",
  needs: (solver, guesses) => `${solver} le trouve en ${guesses}.`,
};

export const t = inLanguage({ en, fr });

export const findings = inLanguage(findingsByLanguage);
