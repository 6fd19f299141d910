import { isDeepStrictEqual } from "node:util";
import { naiveAnswer } from "../support/naive.js";

/**
 * Whether some order of a burst's acknowledged actions, each taken exactly once and no refused one at all, leads by
 * the rules from `state` at `version` to what is now stored. Gives the state that it leads to.
 */
export function explain(game, state, version, acknowledged, view) {
  if (acknowledged.length === 0)
    return version === view.version && isDeepStrictEqual(game.seen(state), game.stored(view)) ? state : undefined;
  for (const action of acknowledged) {
    // An action comes right after the version in its If-Match, and no later than the version that answered it.
    if ((action.ifMatch ?? version) !== version || action.reply.body.version <= version) continue;
    const next = game.apply(state, action);
    const end =
      !("refused" in next) &&
      explain(
        game,
        next,
        version + 1,
        acknowledged.filter((other) => other !== action),
        view,
      );
    if (end) return end;
  }
  return undefined;
}

/** By the rules alone, for any stored game, also one whose creator never heard back. */
export function isLegal(kind, view) {
  if (kind === "marbles") {
    const takes = view.moves.map(({ take }) => take);
    const left = takes.reduce((marbles, take) => marbles - take, view.start.marbles);
    const isEndedRightly =
      (left === 0) === (view.endedBy === "last-marble") && (left > 0 || view.winner === takes.length % 2);
    return (
      takes.every((take) => take >= 1 && take <= view.maxTake) && left >= 0 && left === view.marbles && isEndedRightly
    );
  }
  if (kind.startsWith("duel"))
    return view.grids.every(({ turns }) => turns === null || isLegal("noel", { turns, secret: view.secret }));
  if (kind === "benchmarks") return view.progress.done <= view.progress.total && view.status !== "failed";
  if (!view.turns) return view.solved <= view.played && view.played <= view.games;
  const isHonest = ({ guess, tooSmall, tooLarge }) =>
    isDeepStrictEqual(naiveAnswer(guess, view.secret), { tooSmall, tooLarge });
  const endsAtItsWin = view.turns.slice(0, -1).every(({ tooSmall, tooLarge }) => tooSmall + tooLarge > 0);
  return endsAtItsWin && (view.mode === "computer-guesses" || view.secret === null || view.turns.every(isHonest));
}
