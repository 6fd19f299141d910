import type { PollResults, Watched } from "../data/poll.js";
import { annotate, type Saved, type Stage, savedGames } from "../data/saved.js";
import type { Entry } from "../feature.js";
import { featureOf } from "../features.js";

// A game that was taken off the list is still watched, and comes back with a rematch, the player's turn or its end.

export function stageOf({ isOver, needsYou }: Entry): Stage {
  if (isOver) return "over";
  return needsYou ? "turn" : "waiting";
}

export function hiddenGamesToWatch({ kind, hidden }: Saved): Watched[] {
  const { isMatch, progressMs } = featureOf(kind);
  // Jobs and runs, which have progress, are costly to read and wait for nobody.
  const mayComeBack = isMatch || (!progressMs && hidden?.stage !== "over");
  return hidden && mayComeBack ? [{ kind, id: hidden.game }] : [];
}

export function bringBackHiddenGames(results: PollResults): void {
  for (const saved of savedGames()) {
    const { kind, hidden } = saved;
    const view = hidden && results[hidden.game];
    if (!hidden || typeof view !== "object" || hiddenGamesToWatch(saved).length === 0) continue;
    const stage = stageOf(featureOf(kind).entry([view], saved));
    const hasNews = hidden.stage !== undefined && stage !== hidden.stage && stage !== "waiting";
    if (hasNews || ("rematch" in view && view.rematch)) annotate(saved, { hidden: undefined });
    else if (stage !== hidden.stage) annotate(saved, { hidden: { ...hidden, stage } });
  }
}
