import { type Language, phrasebook } from "../../core/language.js";

const en = {
  defaultName: "Player",
  calledOff: "The game was called off before it began.",
  needsTurnSeconds: "Needs turnSeconds, the time for each move.",
  notices: {
    yourTurn: "Your turn",
    begun: "The game has begun",
    over: "The game is over",
    rematch: "A rematch",
    joined: (name: string) => `${name} has joined.`,
    wantsRematch: (name: string) => `${name} has started a rematch.`,
  },
  seat: 'Must be exactly one of {"name": …}, {"computer": …} or {"open": true}. Only an open seat may be exclusive.',
  endpoint:
    "Must be the address that a browser's subscription gives, at the push service of Chrome, Firefox, Safari or Edge.",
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
    joined: (name) => `${name} a rejoint la partie.`,
    wantsRematch: (name) => `${name} a lancé une revanche.`,
  },
  seat: 'Doit être soit {"name": …}, soit {"computer": …}, soit {"open": true}. Seule une place libre peut être exclusive.',
  endpoint:
    "Doit être l'adresse donnée par l'abonnement d'un navigateur, chez le service push de Chrome, Firefox, Safari ou Edge.",
  key: "Doit être la clé donnée par l'abonnement d'un navigateur, en base64url.",
  refusals: {
    "seat-taken": "Quelqu'un a déjà rejoint la partie à cette place.",
    "waiting-for-players": "Une place est encore libre. La partie commencera quand son invité l'aura rejointe.",
    "not-finished": "Terminez ou abandonnez cette partie avant de demander la revanche.",
  },
};

export const matchMessages: Record<Language, typeof en> = { en, fr };

export const sayMatch = phrasebook(matchMessages);
