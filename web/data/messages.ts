import type { ApiError } from "../../client/client.js";
import { inLanguage, language } from "../language.js";
import type { Delivery } from "./outbox.js";

const en = {
  unreachable: "The server is out of reach.",
  wasUnreachable: "The server could not be reached.",
  busy: "The server is busy.",
  serverFault: "The server has a fault.",
  keepsTrying: "We keep trying.",
  triesAt: (time: string) => `If it stays open, this page will try again at ${time}.`,
  tryAgain: "Try again.",
  move: {
    kept: "Your move is kept and will be sent again; it cannot count twice.",
    abandoned: "Your move was not confirmed. If the game does not show it, try again; it cannot count twice.",
    movedOn: "The game had moved on, so that was not played. This is how it stands now.",
  },
  stop: {
    kept: "The request to stop is kept, and will be sent again.",
    abandoned: "The request to stop was not confirmed. If the job goes on, try again.",
    movedOn: "The job had moved on. This is how it stands now.",
  },
  mayHaveStarted: "It may have started all the same. Tap Start again: the same settings will not start it twice.",
};

const fr: typeof en = {
  unreachable: "Le serveur est injoignable.",
  wasUnreachable: "Le serveur n'a pas pu être joint.",
  busy: "Le serveur est très sollicité.",
  serverFault: "Le serveur est en panne.",
  keepsTrying: "Nous réessayons.",
  triesAt: (time) => `Si elle reste ouverte, cette page réessaiera à ${time}.`,
  tryAgain: "Réessayez.",
  move: {
    kept: "Votre coup est gardé et sera renvoyé ; il ne peut pas compter deux fois.",
    abandoned: "Votre coup n'a pas été confirmé. S'il n'apparaît pas, réessayez ; il ne peut pas compter deux fois.",
    movedOn: "La partie avait avancé, ce coup n'a donc pas été joué. Voici où elle en est.",
  },
  stop: {
    kept: "La demande d'arrêt est gardée et sera renvoyée.",
    abandoned: "La demande d'arrêt n'a pas été confirmée. Si le banc d'essai continue, réessayez.",
    movedOn: "Le banc d'essai avait avancé. Voici où il en est.",
  },
  mayHaveStarted:
    "Le lancement a peut-être eu lieu quand même. Touchez encore Commencer : avec les mêmes réglages, il n'aura pas lieu deux fois.",
};

const t = inLanguage({ en, fr });

/** The server's own words, except where they are meant for a programmer. */
function cause({ status, problem }: ApiError): string {
  if (status === 500) return t.serverFault;
  // The gateway's own refusal, which is not one of ours.
  if (status === 429 && !problem) return t.busy;
  return problem && problem.code !== "unavailable" ? problem.detail : t.unreachable;
}

/** Of a request that has been given up. Its notice stays, so it says what happened, and not how things stand. */
const pastCause = (failure: ApiError): string => cause(failure).replace(t.unreachable, t.wasUnreachable);

const retryTimes = new WeakMap<ApiError, string>();

function nextTry(failure: ApiError, otherwise: string): string {
  if (failure.problem?.code !== "rate_limited") return otherwise;
  const time =
    retryTimes.get(failure) ??
    new Date(Date.now() + failure.waitMs(0)).toLocaleTimeString(language, { timeStyle: "short" });
  retryTimes.set(failure, time);
  return t.triesAt(time);
}

/** For a read that the page repeats by itself. */
export const readFailure = (failure: ApiError): string =>
  failure.isTransient ? `${cause(failure)} ${nextTry(failure, t.keepsTrying)}` : cause(failure);

/** For a request that is made only when the player asks. */
export const requestFailure = (failure: ApiError): string =>
  failure.isTransient && failure.problem?.code !== "rate_limited"
    ? `${pastCause(failure)} ${t.tryAgain}`
    : cause(failure);

export function actionFailure({ failure, willRetry }: Delivery, action: "move" | "stop" = "move"): string {
  if (willRetry) return `${cause(failure)} ${nextTry(failure, t[action].kept)}`;
  if (failure.isTransient) return `${pastCause(failure)} ${t[action].abandoned}`;
  if (failure.problem?.code === "stale_version" || failure.problem?.code === "conflict") return t[action].movedOn;
  return failure.problem?.errors?.map(({ message }) => message).join(" ") ?? cause(failure);
}

export function creationFailure({ failure, willRetry }: Delivery): string {
  if (willRetry) return `${cause(failure)} ${nextTry(failure, t.keepsTrying)}`;
  return failure.isTransient ? `${pastCause(failure)} ${t.mayHaveStarted}` : cause(failure);
}
