export { gameScore, type Report, score } from "./report.js";
export { type ArenaGame, close, gameStatus, givenOf, guess, type Run, secretOf, UNTOUCHED } from "./run.js";
