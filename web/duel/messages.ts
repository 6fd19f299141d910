import { phrases } from "../../contract/phrases.js";
import { enFormat, frFormat } from "../../core/language.js";
import { inLanguage } from "../language.js";

const guesses = (count: number): string => enFormat.count(count, "guess", "guesses");

const en = {
  title: "Noël duel",
  leads: {
    friend: "One secret code, and a grid each. Play yours now, send the link, and see who needed fewer guesses.",
    computer: "One secret code, and a grid each. Can you find it in fewer guesses than a solver?",
  },
  noLimit: (name: string) => `The duel waits for ${name}, with no time limit.`,
  remind: (name: string) => `Remind ${name}`,
  reminder: "Our duel is waiting for you.",
  leave: "Stop waiting, and take it off my list",
  opponents: { friend: "Challenge a friend", computer: "Take on a solver" },
  progress: {
    open: (name: string, count: number) =>
      count === 0 ? `${name} has not begun.` : `${name} has made ${guesses(count)}.`,
    solved: (name: string, count: number) => `${name} found it in ${guesses(count)}.`,
    unsolved: phrases.en.outOfGuesses,
    resignation: phrases.en.gaveUp,
    timeout: phrases.en.outOfTime,
  },
  guessesLeft: phrases.en.guessesLeft,
  challenge: "Who can find this code in fewer guesses, you or me?",
  boast: (count: number) => `I found it in ${count}. Can you do better?`,
  confession: "I could not find this code. Can you?",
  clockStarts: "Your clock starts with your first guess.",
  bestNeeds: (count: number) => `Our best solver would have needed ${guesses(count)}.`,
  copyResult: "Copy the result",
  copyByHand: "Select the lines below and copy them.",
  key: "🟦 too small, 🟧 too large, 🟩 right",
};

const fr: typeof en = {
  title: "Duel de Noël",
  leads: {
    friend:
      "Un même code secret, une grille chacun. Jouez la vôtre, envoyez le lien, et voyez qui a fait le moins d'essais.",
    computer: "Un même code secret, une grille chacun. Le trouverez-vous en moins d'essais qu'un solveur ?",
  },
  noLimit: (name) => `Le duel attend ${name}, sans limite de temps.`,
  remind: (name) => `Relancer ${name}`,
  reminder: "Notre duel t'attend.",
  leave: "Ne plus attendre, et le retirer de ma liste",
  opponents: { friend: "Défier un ami", computer: "Affronter un solveur" },
  progress: {
    open: (name, count) =>
      count === 0 ? `${name} n'a pas commencé.` : `${name} a fait ${frFormat.count(count, "essai")}.`,
    solved: (name, count) => `${name} a trouvé en ${frFormat.count(count, "essai")}.`,
    unsolved: phrases.fr.outOfGuesses,
    resignation: phrases.fr.gaveUp,
    timeout: phrases.fr.outOfTime,
  },
  guessesLeft: phrases.fr.guessesLeft,
  challenge: "Qui de nous deux trouvera ce code en moins d'essais ?",
  boast: (count) => `J'ai trouvé en ${frFormat.count(count, "essai")}. Feras-tu mieux ?`,
  confession: "Je n'ai pas trouvé ce code. Et toi ?",
  clockStarts: "Votre pendule démarre à votre premier essai.",
  bestNeeds: (count) => `Il aurait fallu ${frFormat.count(count, "essai")} à notre meilleur solveur.`,
  copyResult: "Copier le résultat",
  copyByHand: "Sélectionnez les lignes ci-dessous et copiez-les.",
  key: "🟦 trop petit, 🟧 trop grand, 🟩 juste",
};

export const t = inLanguage({ en, fr });
