import { matchMessages } from "../../contract/match/messages.js";
import type { Language } from "../../core/language.js";
import type { Match, Seat } from "../../core/match.js";
import { hasOpenSeat, opponent } from "../../core/match.js";
import { seatOf, watchLink } from "../engine/access/authorise.js";
import { pointsFor } from "../engine/access/price.js";
import { hashToken } from "../engine/access/tokens.js";
import type { Scope } from "../engine/context.js";
import type { Change } from "../engine/records/resource.js";
import type { Stored } from "../store/repository.js";
import { describeError } from "../telemetry.js";
import type { TwoPlayerGame } from "./game.js";
import { asSeat } from "./game.js";

export interface Notice {
  readonly title: string;
  readonly body: string;
  /** The record that it leads to, if not the one that changed. */
  readonly id?: string;
}

/** One notice for one subscription, so that a retry repeats no other. */
export interface NoticeMessage {
  readonly notice: { readonly title: string; readonly body: string; readonly link: string };
  readonly resource: string;
  readonly id: string;
  /** The version that it tells of. */
  readonly version: number;
  readonly seat: number;
  /** A hash of the endpoint, which stays in the table. */
  readonly subscription: string;
}

/** A push service is assumed to answer in this time, during which a function is billed. */
const MS_A_NOTICE = 400;

/** Moves are free, so a subscription pays beforehand for every notice that a game could send it. */
export const pointsForNotices = <Game extends Match>(game: TwoPlayerGame<Game>, state: Game): number =>
  pointsFor({ ms: MS_A_NOTICE * game.mostNotices(state) });

/** What a change by someone else means for a seat, if it is worth a notice. */
function noticeFor<Game extends Match>(
  game: TwoPlayerGame<Game>,
  before: Game,
  after: Game,
  seat: Seat,
  language: Language,
): Notice | undefined {
  const { notices } = matchMessages[language];
  const texts = game.texts(after, language);
  const [other, now] = [texts.nameOf(opponent(seat)), texts.standing()];
  if (after.rematch !== before.rematch)
    return { title: notices.rematch, body: `${now} ${notices.wantsRematch(other)}`, id: after.rematch };
  if (game.rules.outcome(after)) return { title: notices.over, body: now };
  const hasJoined = "open" in before.players[opponent(seat)] && !("open" in after.players[opponent(seat)]);
  const news = hasJoined ? notices.joined(other) : texts.news(before, seat);
  const title = game.rules.awaits(after, seat)
    ? notices.yourTurn
    : hasJoined && !hasOpenSeat(after)
      ? notices.begun
      : texts.title;
  return news ? { title, body: `${news} ${now}` } : undefined;
}

/** Queues notices of a change, for every seat but the caller's. It never fails that change. */
export async function notifyOthers<Game extends Match>(
  scope: Scope,
  game: TwoPlayerGame<Game>,
  { before, after }: Change<Stored<Game>>,
): Promise<void> {
  if (!before || before.version === after.version) return;
  const [{ name }, { id, version, seats }] = [game, before];
  const queued = seats.flatMap((lock, seat) =>
    (lock?.subscriptions ?? []).flatMap((subscription): NoticeMessage[] => {
      const told =
        seat !== seatOf(scope, seats) &&
        noticeFor(game, before.state, after.state, asSeat(seat), subscription.language);
      if (!told) return [];
      const notice = { title: told.title, body: told.body, link: watchLink(subscription, name, told.id ?? id) };
      return [
        { notice, resource: name, id, version: version + 1, seat, subscription: hashToken(subscription.endpoint) },
      ];
    }),
  );
  if (queued.length === 0) return;
  const { queue, telemetry } = scope.services;
  await queue
    .send(queued, "urgent")
    .catch((error: unknown) => telemetry.log("warn", "notices not queued", describeError(error)));
}
