import type { VNode } from "preact";
import type { MatchView } from "../../contract/match/schemas.js";
import { matchTexts as t } from "./messages.js";
import { type MatchPage, savedOf } from "./page.js";

function labelOf(player: MatchView["players"][number]): string {
  if ("name" in player) return player.name;
  return "computer" in player ? t.computer : t.openSeat;
}

/** Two players of one name are numbered, the host first, so that each keeps their number through a series. */
export function nameOf({ players, invitation }: MatchView, seat: number): string {
  const name = labelOf(players[seat]);
  const other = labelOf(players[1 - seat]);
  if (name.localeCompare(other, undefined, { sensitivity: "accent" }) !== 0) return name;
  return `${name} (${seat === (invitation?.seat ?? 1) ? 2 : 1})`;
}

/** The seats that this browser plays. The server says which, unless two people share it. */
export function ownSeats(view: MatchView): number[] {
  if (view.you === null) return [];
  return savedOf(view).isSharedDevice ? [0, 1] : [view.you];
}

export const isCalledOff = ({ status, players }: MatchView): boolean =>
  status === "finished" && players.some((player) => "open" in player);

export const isBetweenFriends = (view: MatchView): boolean =>
  !savedOf(view).isSharedDevice && !isCalledOff(view) && !view.players.some((player) => "computer" in player);

export function standing(page: MatchPage, view: MatchView): string {
  const awaited = page.awaited(view);
  if (view.status === "playing") return awaited.length > 1 ? t.bothPlaying : t.turn(nameOf(view, awaited[0]));
  if (view.status === "waiting") return t.waiting;
  return isCalledOff(view) ? t.calledOff : view.winner === null ? t.draw : t.wins(nameOf(view, view.winner));
}

export function Seats({ page, view }: { page: MatchPage; view: MatchView }): VNode {
  const own = ownSeats(view);
  return (
    <ol class="seats">
      {view.players.map(
        (player, seat) =>
          !(isCalledOff(view) && "open" in player) && (
            <li
              key={seat}
              class={`seat-${seat}`}
              aria-current={page.awaited(view).includes(seat) || seat === view.winner}
            >
              <span>
                <bdi>{nameOf(view, seat)}</bdi>{" "}
                <small>
                  {"computer" in player
                    ? page.computerTitle(player.computer)
                    : own.length === 1 && own[0] === seat && "name" in player && t.you}
                </small>
              </span>
            </li>
          ),
      )}
    </ol>
  );
}
