import { inLanguage } from "../language.js";

const en = {
  headline: "Two small games of wit",
  lead: "Play a friend by link, over minutes or days, or take on the computer. No account needed.",
  duel: "One secret code, a grid each, and fewer guesses wins. Play a friend, or a solver: a program that finds codes.",
  learn: {
    title: "Learn how a solver thinks",
    watch: "Watch two solvers go after one code, and tap a guess to see why. Or compare them over thousands of games.",
    benchmark: "Run a benchmark",
    starter: "Write your own: get solver.py",
  },
  arena: {
    title: "Score an AI model",
    summary:
      "A model meets the same secrets as the solvers. Run this in the project's folder, with your model's address and name:",
    copyCommand: "Copy the command",
    mcp: "Or give your agent this MCP server:",
    copyAddress: "Copy the address",
  },
  yourGames: "Your games",
  showAll: "Show all",
  remove: (game: string) => `Remove ${game} from this list`,
  removed: (game: string) => `Removed from this list: ${game}.`,
  undo: "Undo",
  missing: "Expired or deleted",
  unreadable: "Needs a newer server",
  unsent: "Sending your move…",
  notPlayed: "Check your last move",
  pasteLink: "Paste a game's link",
  notALink: "That is not a link to a game.",
  open: "Open",
};

const fr: typeof en = {
  headline: "Deux petits jeux de réflexion",
  lead: "Défiez un ami par lien, en quelques minutes ou sur plusieurs jours, ou affrontez l'ordinateur. Sans compte.",
  duel: "Un même code secret, une grille chacun, et le moins d'essais gagne. Affrontez un ami, ou un solveur : un programme qui trouve les codes.",
  learn: {
    title: "Comprendre un solveur",
    watch:
      "Regardez deux solveurs chercher le même code, et touchez un essai pour savoir pourquoi. Ou comparez-les sur des milliers de parties.",
    benchmark: "Lancer un banc d'essai",
    starter: "Écrire le vôtre : obtenir solver.py",
  },
  arena: {
    title: "Évaluer un modèle d'IA",
    summary:
      "Un modèle affronte les mêmes secrets que les solveurs. Lancez ceci dans le dossier du projet, avec l'adresse et le nom de votre modèle :",
    copyCommand: "Copier la commande",
    mcp: "Ou donnez ce serveur MCP à votre agent :",
    copyAddress: "Copier l'adresse",
  },
  yourGames: "Vos parties",
  showAll: "Tout afficher",
  remove: (game) => `Retirer ${game} de cette liste`,
  removed: (game) => `Retiré de cette liste : ${game}.`,
  undo: "Rétablir",
  missing: "Expirée ou supprimée",
  unreadable: "Serveur trop ancien",
  unsent: "Envoi de votre coup…",
  notPlayed: "Vérifiez votre dernier coup",
  pasteLink: "Collez le lien d'une partie",
  notALink: "Ce n'est pas le lien d'une partie.",
  open: "Ouvrir",
};

export const t = inLanguage({ en, fr });
