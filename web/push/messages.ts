import { inLanguage } from "../language.js";

const en = {
  title: "Notifications",
  offer: "Shall we tell you when it is your turn, even with this page closed?",
  accept: "Yes, tell me",
  decline: "No thanks",
  switch: "Tell me when it is my turn",
  notAllowed: "Notifications stay off until you allow them in the browser.",
  noPushService: "No notice will come: this browser could not sign up with its push service.",
  notYetOn: "Notices are not on for all your games.",
  unknownPushService: "This server does not send to your browser's push service.",
  obstacles: {
    insecure: "We cannot tell you when it is your turn, because notifications need an https address.",
    homeScreen: "To be told when it is your turn, add this site to your Home Screen, and open your link there.",
    unsupported: "We cannot tell you when it is your turn, because this browser has no push notifications.",
    blocked: "We cannot tell you when it is your turn, because this site's notifications are blocked in your browser.",
  },
};

const fr: typeof en = {
  title: "Notifications",
  offer: "Faut-il vous prévenir quand c'est à vous, même page fermée ?",
  accept: "Oui, prévenez-moi",
  decline: "Non merci",
  switch: "Me prévenir quand c'est à moi",
  notAllowed: "Les notifications restent coupées tant que vous ne les autorisez pas dans le navigateur.",
  noPushService: "Aucune notification ne viendra : ce navigateur n'a pas pu s'inscrire à son service d'envoi.",
  notYetOn: "Les notifications ne sont pas actives pour toutes vos parties.",
  unknownPushService: "Ce serveur n'écrit pas au service d'envoi de votre navigateur.",
  obstacles: {
    insecure: "Impossible de vous prévenir quand c'est à vous : les notifications demandent une adresse https.",
    homeScreen: "Pour être prévenu quand c'est à vous, ajoutez ce site à l'écran d'accueil, et ouvrez-y votre lien.",
    unsupported: "Impossible de vous prévenir quand c'est à vous : ce navigateur n'a pas de notifications.",
    blocked: "Impossible de vous prévenir quand c'est à vous : votre navigateur bloque les notifications de ce site.",
  },
};

export const t = inLanguage({ en, fr });
