import { type Habit, habitsIn, rulesOutHabits, type SlipCounts } from "../../core/arena/diagnosis.js";
import { enFormat, frFormat, type Language } from "../../core/language.js";
import { total } from "../../core/numbers.js";

// What a report says of a model's play, for the command and the page alike.

const en = {
  slips: {
    repeated: "Repeats an earlier guess",
    swapped: "Fits the latest answer with its counts swapped",
    older: "Breaks only an older answer",
    latest: "Breaks the latest answer",
  },
  habits: {
    repeated: ["repeats its guesses", "had been played before"],
    swapped: ["swaps too small and too large", "fit the latest answer only with its counts swapped"],
    older: ["forgets older answers", "fit the latest answer and contradict an older one"],
  } satisfies Record<Habit, string[]>,
  habit: (agent: string, [habit, evidence]: string[], count: number, impossible: number) =>
    `${agent} ${habit}: ${enFormat.number(count)} of its ${enFormat.count(impossible, "impossible guess", "impossible guesses")} ${evidence}.`,
  noMistake: (agent: string) => `${agent} made no impossible guess.`,
  noHabit: (agent: string, impossible: number) =>
    `${agent} shows no habit: repeating, swapping and forgetting each make up under a third of its ${enFormat.number(impossible)} impossible guesses.`,
  tooFew: (agent: string, impossible: number) =>
    `${agent} made ${enFormat.count(impossible, "impossible guess", "impossible guesses")}, too few to tell whether it has a habit.`,
  onPurpose: "The solver “best” also plays guesses that were ruled out, on purpose, since they can tell it more.",
  pValue:
    "p is the p-value of an exact paired permutation test. Under 0.05 means that luck alone would seldom give such a lead.",
  controls: {
    chance: "Control: reads no turn",
    lastTwo: "Control: reads the last two turns",
    allButFirst: "Control: reads all turns but the first",
  },
  controlsMean:
    "A control is the solve rate to expect from a player who reads only part of each puzzle, and guesses once among the codes that fit it.",
};

const fr: typeof en = {
  slips: {
    repeated: "Répète un essai déjà joué",
    swapped: "Convient à la dernière réponse inversée",
    older: "Ne contredit qu'une réponse ancienne",
    latest: "Contredit la dernière réponse",
  },
  habits: {
    repeated: ["répète ses essais", "avaient déjà été joués"],
    swapped: ["confond trop petit et trop grand", "ne conviennent à la dernière réponse qu'une fois inversée"],
    older: ["oublie les réponses anciennes", "conviennent à la dernière réponse et en contredisent une plus ancienne"],
  },
  habit: (agent, [habit, evidence], count, impossible) =>
    `${agent} ${habit} : ${frFormat.number(count)} de ses ${frFormat.number(impossible)} essais impossibles ${evidence}.`,
  noMistake: (agent) => `${agent} n'a fait aucun essai impossible.`,
  noHabit: (agent, impossible) =>
    `${agent} ne montre aucune habitude : répétitions, inversions et oublis font chacun moins du tiers de ses ${frFormat.number(impossible)} essais impossibles.`,
  tooFew: (agent, impossible) =>
    `${agent} a fait ${frFormat.count(impossible, "essai impossible", "essais impossibles")} : c'est trop peu pour y voir une habitude ou l'exclure.`,
  onPurpose: "Le champion joue lui aussi des essais exclus, exprès, car ils peuvent lui en apprendre plus.",
  pValue:
    "p est la valeur p d'un test exact de permutation apparié. Sous 0,05, le hasard seul donnerait rarement une telle avance.",
  controls: {
    chance: "Témoin : ne lit aucun tour",
    lastTwo: "Témoin : lit les deux derniers tours",
    allButFirst: "Témoin : lit tous les tours sauf le premier",
  },
  controlsMean:
    "Un témoin est le taux de réussite à attendre d'un joueur qui ne lit qu'une partie de chaque énigme, et tente un seul des codes qui y conviennent.",
};

export const findings: Record<Language, typeof en> = { en, fr };

/** A model's habits with what was counted, or else whether its mistakes were enough to show that it has none. */
export function describeHabits(agent: string, counts: SlipCounts, language: Language): string {
  const texts = findings[language];
  const impossible = total(Object.values(counts));
  const habits = habitsIn(counts);
  if (impossible === 0) return texts.noMistake(agent);
  if (habits.length > 0)
    return habits.map((habit) => texts.habit(agent, texts.habits[habit], counts[habit], impossible)).join(" ");
  return rulesOutHabits(counts) ? texts.noHabit(agent, impossible) : texts.tooFew(agent, impossible);
}
