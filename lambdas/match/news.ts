import { matchMessages } from "../../contract/match/messages.js";
import type { Language } from "../../core/language.js";
import { hasOpenSeat, type Match, opponent, type Seat } from "../../core/match.js";
import type { Notice } from "../store/repository.js";
import type { TwoPlayerGame } from "./game.js";

/** What a change by someone else, or by the clock, means for a seat, if it is worth a notice. */
export function noticeFor<Game extends Match>(
  game: TwoPlayerGame<Game>,
  before: Game,
  after: Game,
  seat: Seat,
  language: Language,
): Notice | undefined {
  const { notices } = matchMessages[language];
  const texts = game.texts(after, language);
  const other = opponent(seat);
  const name = texts.nameOf(other);
  const standing = texts.standing();
  if (after.rematch && after.rematch !== before.rematch)
    return { title: notices.rematch, body: `${standing} ${notices.wantsRematch(name)}`, id: after.rematch };
  if (game.rules.outcome(before)) return undefined;
  if (game.rules.outcome(after)) return { title: notices.over, body: standing };

  const isAwaited = game.rules.awaits(after, seat);
  const notice = (title: string, news?: string): Notice | undefined =>
    news ? { title: isAwaited ? notices.yourTurn : title, body: `${news} ${standing}` } : undefined;
  if ("open" in before.players[other] && !("open" in after.players[other]))
    return notice(hasOpenSeat(after) ? texts.title : notices.begun, notices.joined(name));
  const hasAgreed = before.undecided === other && after.undecided === undefined && isAwaited;
  return notice(texts.title, texts.news(before, seat) ?? (hasAgreed ? notices.agreed(name) : undefined));
}
