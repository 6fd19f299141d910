import type { Language } from "../../../core/language.js";
import type { SolverName } from "../../../core/noel/solvers/index.js";

export const SOLVER_DESCRIPTIONS: Record<SolverName, Record<Language, { title: string; description: string }>> = {
  original: {
    en: {
      title: "The lesson's solver",
      description: "A random code, then each time the next code that fits every answer.",
    },
    fr: {
      title: "Le solveur de la leçon",
      description: "Un code au hasard, puis chaque fois le prochain code qui convient à toutes les réponses.",
    },
  },
  random: {
    en: { title: "Random", description: "Any code that fits every answer, at random." },
    fr: { title: "Au hasard", description: "Un code tiré au hasard parmi ceux qui conviennent." },
  },
  minimax: {
    en: { title: "Minimax", description: "Of all codes, the one whose largest answer class is smallest." },
    fr: {
      title: "Minimax",
      description: "Parmi tous les codes, celui dont la plus grande classe de réponses est la plus petite.",
    },
  },
  "most-parts": {
    en: { title: "Most parts", description: "Of all codes, the one with the most different answers." },
    fr: {
      title: "Le plus de classes",
      description: "Parmi tous les codes, celui qui a le plus de réponses différentes.",
    },
  },
  entropy: {
    en: { title: "Entropy", description: "Of all codes, the one whose answer carries the most information." },
    fr: {
      title: "Entropie",
      description: "Parmi tous les codes, celui dont la réponse apporte le plus d'information.",
    },
  },
  best: {
    en: {
      title: "The champion",
      description:
        "The strongest strategy that our search has found, from a book for 5 × 10 or for up to 10,000 codes. Elsewhere it plays as Entropy.",
    },
    fr: {
      title: "Le champion",
      description:
        "La meilleure stratégie trouvée par notre recherche, lue dans un répertoire pour 5 × 10 ou jusqu'à 10 000 codes. Ailleurs, il joue comme Entropie.",
    },
  },
};
