import type { ComponentChildren, VNode } from "preact";
import type { ActionsOf, Kind, MatchKind } from "../../client/types.js";
import type { MatchView } from "../../contract/match/schemas.js";
import type { Live } from "../data/live.js";
import { type Saved, savedGame } from "../data/saved.js";

/** Any match, with the actions that all have. */
export type LiveMatch<View = MatchView> = Live<
  View,
  Pick<ActionsOf<MatchKind>, "join" | "cancel" | "resign" | "rematch">
>;

export interface BoardProps<Game, View> {
  readonly game: Game;
  readonly view: View;
  /** It opens the guest's seat in any browser. */
  readonly guestLink?: string;
}

/** What a two-player game puts on the page. The match layer draws everything else. */
export interface MatchPage<View extends MatchView = MatchView, Game = LiveMatch<View>> {
  readonly title: string;
  /** For a game in which each seat has a view of its own: whether this one shows what the other must not see. */
  showsSecrets?(view: View): boolean;
  /** The seats that may act now. */
  awaited(view: View): number[];
  /** By seat. */
  deadlines(view: View): (string | null)[];
  hasPlayed(view: View, seat: number): boolean;
  computerTitle(computer: string): ComponentChildren;
  /** The headline for a seat that may act. By default, that it is their turn. */
  prompt?(view: View, seat: number): string;
  /** The line under the headline. */
  news(view: View): string | undefined;
  /** What goes with an invitation. */
  inviteText(view: View): string;
  /** Shown to someone who is invited. */
  Preview(props: { view: View }): VNode | null;
  Board(props: BoardProps<Game, View>): VNode | null;
  /** Shown once the game is over. */
  Review(props: { view: View }): VNode | null;
}

export const kindOf = ({ watchLink }: MatchView): MatchKind => watchLink.split("/").at(-2) as MatchKind;

export const savedOf = (view: MatchView): Saved => savedGame(kindOf(view), view.series);

/** The screens of a game that have an address of their own. */
type SideScreen = "invitation" | "players";

export const addressOf = (screen: SideScreen): string => `${location.pathname}?show=${screen}`;

export const isShowing = (screen: SideScreen): boolean => new URLSearchParams(location.search).get("show") === screen;

export const pathOf = (kind: Kind, id: string): string => `/play/${kind}/${id}`;
