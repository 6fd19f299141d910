import { enFormat, frFormat, type Language, phrasebook } from "../../core/language.js";
import type { Player } from "../../core/match.js";

const en = {
  defaultName: "Player",
  calledOff: "The game was called off before it began.",
  needsTurnSeconds: "Needs turnSeconds, the time for each move.",
  notices: {
    yourTurn: "Your turn",
    begun: "The game has begun",
    over: "The game is over",
    rematch: "A rematch",
    reminder: "Your time is running out",
    timeLeft: (seconds: number) => `You have less than ${enFormat.duration(seconds)} left.`,
    agreed: (name: string) => `${name} has agreed to the rematch, and your clock is running.`,
    joined: (name: string) => `${name} has joined.`,
    wantsRematch: (name: string) => `${name} has started a rematch.`,
  },
  seat: 'Must be exactly one of {"name": …}, {"computer": …} or {"open": true}. Only an open seat may be exclusive.',
  endpoint:
    "Must be the address that a browser's subscription gives, at the push service of Chrome, Firefox, Safari or Edge.",
  endpointHash: "Must be the SHA-256 of a subscription's endpoint, in base64url: 43 characters.",
  key: "Must be the key that a browser's subscription gives, in base64url.",
  refusals: {
    "seat-taken": "Someone has already joined in this seat.",
    "waiting-for-players": "A seat is still open. Play begins when its guest has joined.",
    "not-finished": "Finish this game, or resign it, before asking for a rematch.",
  },
};

const fr: typeof en = {
  defaultName: "Joueur",
  calledOff: "La partie a été annulée avant de commencer.",
  needsTurnSeconds: "Demande turnSeconds, le temps accordé à chaque coup.",
  notices: {
    yourTurn: "À vous de jouer",
    begun: "La partie a commencé",
    over: "La partie est finie",
    rematch: "Une revanche",
    reminder: "Votre temps s'écoule",
    timeLeft: (seconds) => `Il vous reste moins de ${frFormat.duration(seconds)}.`,
    agreed: (name) => `${name} accepte la revanche, et votre temps court.`,
    joined: (name) => `${name} a rejoint la partie.`,
    wantsRematch: (name) => `${name} a lancé une revanche.`,
  },
  seat: 'Doit être soit {"name": …}, soit {"computer": …}, soit {"open": true}. Seule une place libre peut être exclusive.',
  endpoint:
    "Doit être l'adresse donnée par l'abonnement d'un navigateur, chez le service push de Chrome, Firefox, Safari ou Edge.",
  endpointHash: "Doit être le SHA-256 de l'adresse d'un abonnement, en base64url : 43 caractères.",
  key: "Doit être la clé donnée par l'abonnement d'un navigateur, en base64url.",
  refusals: {
    "seat-taken": "Quelqu'un a déjà rejoint la partie à cette place.",
    "waiting-for-players": "Une place est encore libre. La partie commencera quand son invité l'aura rejointe.",
    "not-finished": "Terminez ou abandonnez cette partie avant de demander la revanche.",
  },
};

export const matchMessages: Record<Language, typeof en> = { en, fr };

export const sayMatch = phrasebook(matchMessages);

export function playerNamed<Computer extends string>(
  player: Player<Computer>,
  language: Language,
  computer: (name: Computer) => string,
): string {
  if ("computer" in player) return computer(player.computer);
  return "name" in player ? player.name : matchMessages[language].defaultName;
}
