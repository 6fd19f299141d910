import type { VNode } from "preact";
import type { Claim } from "./data/claim.js";
import type { Saved } from "./data/saved.js";

/** One line of "Your games". */
export interface Entry {
  readonly subtitle: string;
  readonly standing: string;
  readonly needsYou?: boolean;
  readonly isOver?: boolean;
  readonly details?: VNode;
  /** For a series: the ids of its newest game, and of the one that its link opens. */
  readonly newest?: string;
  readonly opens?: string;
}

/** What the page knows of one kind of game. */
export interface PageFeature<View> {
  readonly title: string;
  /** It has two seats, and rematches. */
  readonly isMatch?: true;
  readonly NewScreen?: (props: object) => VNode;
  readonly Screen: (props: { id: string; claim: Claim }) => VNode;
  /** Whether it can change no more, and so need not be read again. */
  isFinal(view: View): boolean;
  /** For a view that moves on without a new version: how long the list waits before it reads that again. */
  progressMs?(view: View): number;
  /** From the views of its games, of which there is at least one. */
  entry(views: readonly View[], saved: Saved): Entry;
}
