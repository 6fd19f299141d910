export { type OwnSolver, type Question, SolverFailure } from "./own-solver.js";
export type { MarblesPlan } from "./plan.js";
export type { MarblesRow, NoelRow, Row } from "./rows.js";
export { type MarblesOptions, type NoelOptions, type Outcome, run } from "./run.js";
export type { Comparison, PlayerResult, SolverResult } from "./summary.js";
