import type { Level } from "../../core/marbles/strategy.js";
import { matchPage } from "../match/screen.js";
import { Board } from "./board.js";
import { Pile } from "./pile.js";
import { Review } from "./review.js";
import "./marbles.css";
import type { MarblesView } from "../../contract/marbles/schemas.js";
import type { PageFeature } from "../feature.js";
import { nameOf } from "../match/seats.js";
import { t } from "./messages.js";
import { NewMarbles } from "./new-game.js";

/** Only the latest news: each turn replaces the one before. */
function news(view: MarblesView): string | undefined {
  const last = view.moves.at(-1);
  if (view.endedBy && view.winner !== null) {
    const seat = view.endedBy === "last-marble" && last ? last.seat : 1 - view.winner;
    return t.endedBy[view.endedBy](nameOf(view, seat));
  }
  const drawn = view.start.random && view.moves.length < 2 ? t.drawn(view.start.marbles) : "";
  return `${drawn} ${last ? t.took(nameOf(view, last.seat), last.take) : ""}`.trim() || undefined;
}

export const marbles: PageFeature<MarblesView> = {
  ...matchPage("marbles", {
    title: t.title,
    awaited: ({ turn }) => (turn === null ? [] : [turn]),
    deadlines: ({ turn, deadline }) => [0, 1].map((seat) => (seat === turn ? deadline : null)),
    hasPlayed: ({ moves }, seat) => moves.some((move) => move.seat === seat),
    computerTitle: (level) => t.levels[level as Level],
    news,
    inviteText: () => t.inviteText,
    Preview: Pile,
    Board,
    Review,
  }),
  NewScreen: NewMarbles,
};
