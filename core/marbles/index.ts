export type { Seat } from "../match.js";
export { applyClock, hint, join, move, rematch, resign, type Setup, start, undo } from "./actions.js";
export {
  type Game,
  legalTakes,
  type Move,
  moves,
  type Outcome,
  outcome,
  type Player,
  positionOf,
  seatToMove,
  status,
} from "./game.js";
export { LEVELS, type Level, type Position, type Variant, winningTake } from "./strategy.js";
