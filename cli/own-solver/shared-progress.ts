import { writeSync } from "node:fs";
import { type Turn, toAnswer, toClue } from "../../core/noel/answer.js";
import { unpack } from "../../core/noel/code.js";
import { MAX_TURNS } from "../../core/noel/guesser.js";
import { range } from "../../core/numbers.js";

const [QUESTIONS, GAMES, TURNS, HISTORY] = [0, 1, 2, 3];

/** The module's process writes a line of JSON here for each heartbeat. */
export const HEARTBEAT_FD = 4;

export interface Heartbeat {
  readonly questions: number;
  readonly games: number;
  readonly turns: Turn[];
}

/** Where a module has got to. It lies in shared memory, so another thread can tell of it while the module is stuck. */
export class SharedProgress {
  constructor(readonly memory = new Int32Array(new SharedArrayBuffer(4 * (HISTORY + 2 * MAX_TURNS)))) {}

  noteGame(): void {
    Atomics.add(this.memory, GAMES, 1);
  }

  noteQuestion(turns: readonly Turn[]): void {
    turns.forEach((turn, i) => {
      const { guess, answer } = toClue(turn);
      this.memory[HISTORY + 2 * i] = guess;
      this.memory[HISTORY + 2 * i + 1] = answer;
    });
    this.memory[TURNS] = turns.length;
    Atomics.add(this.memory, QUESTIONS, 1);
  }

  beat(length: number): void {
    const [questions, games] = [QUESTIONS, GAMES].map((index) => Atomics.load(this.memory, index));
    const turns = range(0, this.memory[TURNS]).map((i) => ({
      guess: unpack(this.memory[HISTORY + 2 * i], length),
      ...toAnswer(this.memory[HISTORY + 2 * i + 1]),
    }));
    writeSync(HEARTBEAT_FD, `${JSON.stringify({ questions, games, turns } satisfies Heartbeat)}\n`);
  }
}
