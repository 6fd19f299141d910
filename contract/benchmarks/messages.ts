import { enFormat, frFormat, type Language, phrasebook } from "../../core/language.js";

const en = {
  preview: ["A solver benchmark", "Thousands of games, and how many guesses each solver needed."],
  failures: {
    "not-queued": () => "The job's shards could not all be queued. Start it again.",
    "shard-failed": (shard?: number) =>
      `Shard ${shard} failed on every attempt. The worker's log has the reason. Start the job again.`,
    stalled: () =>
      "The workers made no progress for 30 minutes: they are stopped, or the job's shards were lost. Start it again.",
    "book-changed": () => "The server was upgraded to another book while the job ran. Start it again.",
  },
  jobNotDone: "Only a job whose status is `done` has rows to export.",
  repeated: "Must name each solver once.",
  tooManyRows: (rows: number, most: number) =>
    `Games × solvers is ${enFormat.number(rows)}, over the limit of ${enFormat.number(most)} rows for a job. Ask for fewer.`,
  tooManyCostlyRows: (rows: number, most: number) =>
    `Games × solvers is ${enFormat.number(rows)}, over the limit of ${enFormat.number(most)} rows for a job with cold timing or more than 100,000 codes. Ask for fewer.`,
};

const fr: typeof en = {
  preview: ["Un banc d'essai de solveurs", "Des milliers de parties, et le nombre d'essais de chaque solveur."],
  failures: {
    "not-queued": () => "Les lots n'ont pas tous pu être mis en file. Relancez le banc d'essai.",
    "shard-failed": (shard) =>
      `Le lot ${shard} a échoué à chaque tentative. Le journal du worker en donne la raison. Relancez le banc d'essai.`,
    stalled: () =>
      "Aucun progrès depuis 30 minutes : des lots sont perdus, ou les workers sont arrêtés. Relancez le banc d'essai.",
    "book-changed": () => "Le serveur est passé à un autre répertoire en cours de route. Relancez le banc d'essai.",
  },
  jobNotDone: "Seul un banc d'essai au statut `done` a des lignes à exporter.",
  repeated: "Doit nommer chaque solveur une seule fois.",
  tooManyRows: (rows, most) =>
    `Parties × solveurs donne ${frFormat.number(rows)}, au-delà de la limite de ${frFormat.number(most)} lignes. Demandez-en moins.`,
  tooManyCostlyRows: (rows, most) =>
    `Parties × solveurs donne ${frFormat.number(rows)}, au-delà de la limite de ${frFormat.number(most)} lignes qui vaut à froid ou avec plus de 100 000 codes. Demandez-en moins.`,
};

export const messages: Record<Language, typeof en> = { en, fr };

export const sayBenchmarks = phrasebook(messages);
