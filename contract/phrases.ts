import { enFormat, frFormat, type Language } from "../core/language.js";

// The sentences that more than one catalogue has. They stand apart so that the page loads none of the server's others.

const en = {
  product: "Marbles & Noël",
  playerName: (seat: number) => `Player ${seat + 1}`,
  computer: (name: string) => `Computer (${name})`,
  waiting: "Waiting for a player to join.",
  wins: (name: string) => `${name} wins!`,
  gaveUp: (name: string) => `${name} gave up.`,
  outOfTime: (name: string) => `${name} ran out of time.`,
  outOfGuesses: (name: string) => `${name} ran out of guesses.`,
  guessesLeft: (guesses: number) => `${enFormat.count(guesses, "guess", "guesses")} left.`,
  exhausted: "The guesses have run out",
  randomPile: (marbles: number) => `The pile was drawn at random: ${marbles} marbles.`,
  took: (name: string, take: number) => `${name} took ${take}.`,
  wrongOperatorKey: "That is not this server's operator key.",
};

const fr: typeof en = {
  product: "Billes & Noël",
  playerName: (seat) => `Joueur ${seat + 1}`,
  computer: (name) => `L'ordinateur (${name})`,
  waiting: "En attente d'un joueur.",
  wins: (name) => `${name} gagne !`,
  gaveUp: (name) => `${name} a abandonné.`,
  outOfTime: (name) => `${name} a dépassé son temps.`,
  outOfGuesses: (name) => `${name} a épuisé ses essais.`,
  guessesLeft: (guesses) => `Il reste ${frFormat.count(guesses, "essai")}.`,
  exhausted: "Les essais sont épuisés",
  randomPile: (marbles) => `Le tas a été tiré au hasard : ${marbles} billes.`,
  took: (name, take) => `${name} en a pris ${take}.`,
  wrongOperatorKey: "Ce n'est pas la clé de l'opérateur de ce serveur.",
};

export const phrases: Record<Language, typeof en> = { en, fr };
