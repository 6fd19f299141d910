import { enFormat, frFormat } from "../../core/language.js";
import { inLanguage } from "../language.js";

const en = {
  arena: "Arena",
  progress: (played: number, games: number) => `${played} of ${enFormat.count(games, "game")} ended`,
  solvedOf: (solved: number, games: number) => `${solved} of ${games} solved`,
  benchmark: "Benchmark",
  badges: { queued: "Waiting", running: "Running", done: "Finished", failed: "Failed", cancelled: "Cancelled" },
  noelJob: (games: number, solvers: number) =>
    `${enFormat.count(games, "game")} of Noël${solvers > 1 ? ` for each of ${solvers} solvers` : ""}`,
  marblesJob: (games: number) => `${enFormat.count(games, "game")} of marbles`,
};

const fr: typeof en = {
  arena: "Arène",
  progress: (played, games) => `Parties terminées : ${played} sur ${games}`,
  solvedOf: (solved, games) => `Résolues : ${solved} sur ${games}`,
  benchmark: "Banc d'essai",
  badges: { queued: "En attente", running: "En cours", done: "Terminé", failed: "Échec", cancelled: "Annulé" },
  noelJob: (games, solvers) =>
    `${frFormat.count(games, "partie")} de Noël${solvers > 1 ? ` pour chacun des ${solvers} solveurs` : ""}`,
  marblesJob: (games) => `${frFormat.count(games, "partie")} de billes`,
};

export const reportTexts = inLanguage({ en, fr });
