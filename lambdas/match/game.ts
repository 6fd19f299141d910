import type { MatchOperations } from "../../contract/match/routes.js";
import type { Language } from "../../core/language.js";
import type { Match, MatchReason, MatchRules, Seat } from "../../core/match.js";
import type { Refused, Resource, Viewer } from "../engine/records/resource.js";
import type { Races } from "../engine/routes/action.js";
import type { Layout, Stored } from "../store/repository.js";

/** A two-player game: its rules, its view and its words. The match layer gives it everything else. */
export interface TwoPlayerGame<Game extends Match, Reason extends string = never> {
  /** Its segment in `/play/…`, its name in a poll, and the start of its keys and of its MCP tools' names. */
  readonly name: string;
  readonly operations: MatchOperations;
  readonly rules: MatchRules<Game>;
  /** For the reasons that are the game's own. */
  readonly refusals: Readonly<Record<Reason, Refused>>;
  readonly codec?: Layout<Game>["codec"];
  /** Its fields beside those of every match. It must hide what the viewer may not see. */
  view(game: Game, viewer: Viewer): { readonly message: string };
  texts(game: Game, language: Language): GameTexts<Game>;
  /** The most notices that a seat can get in it, which prices a subscription. */
  mostNotices(game: Game): number;
  /** Without it, an action that loses a race is always refused. */
  readonly races?: Races<Game>;
  /** For a game whose start may search. A rematch pays it. */
  pointsToStart?(game: Game): number;

  /** For the OpenAPI document's examples. */
  example(): Game;
}

export interface GameTexts<Game> {
  /** Such as "A game of Marbles". */
  readonly title: string;
  readonly rules: string[];
  nameOf(seat: Seat): string;
  /** How the game stands. A notice goes through another's servers and onto a locked screen, so it gives nothing away. */
  standing(): string;
  /** What has happened since `before`, if that is worth a notice to this seat. */
  news(before: Game, seat: Seat): string | undefined;
}

export type MatchResource<Game extends Match, Reason extends string = never> = Resource<
  Stored<Game>,
  Reason | MatchReason
> & {
  readonly game: TwoPlayerGame<Game>;
};
