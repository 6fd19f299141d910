import type { VNode } from "preact";
import type { Kind } from "../client/types.js";
import type { Arrival } from "./data/link.js";
import type { Saved } from "./data/saved.js";

/** A saved game, with its view as last read. */
export interface Listed<View> {
  readonly saved: Saved;
  readonly view: View;
}

/** One line of "Your games". */
export interface Entry {
  /** The games that it stands for, the latest first. */
  readonly games: readonly Saved[];
  /** The one that its link opens, if not the latest. */
  readonly opens?: Saved;
  readonly subtitle: string;
  readonly standing: string;
  readonly needsYou?: boolean;
  readonly isOver?: boolean;
  readonly details?: VNode;
}

/** What the page knows of one kind of game. */
export interface PageFeature<View> {
  readonly title: string;

  readonly NewScreen?: (props: object) => VNode;
  readonly Screen: (props: { id: string; arrival: Arrival }) => VNode;
  /** Settles what a link's token is worth here, where that takes more than keeping it. */
  claimSeat?(id: string, token: string): Promise<Arrival>;
  /** Whether it can change no more, and so need not be read again. */
  isFinal(view: View): boolean;
  /** For a view that moves on without a new version: how long the list waits before it reads that again. */
  progressMs?(view: View): number;
  /** For games that follow one another, and are listed together. */
  readonly series?: {
    /** The one before, then the one after. */
    neighbours(view: View): string[];
    carrySeats(kind: Kind, from: string, to: string): void;
  };
  entries(listed: readonly Listed<View>[]): Entry[];
}
