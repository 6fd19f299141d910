import { type Turn, toAnswer, toClue } from "../../../core/noel/answer.js";
import { unpack } from "../../../core/noel/code.js";
import { MAX_TURNS } from "../../../core/noel/guesser.js";
import { range } from "../../../core/numbers.js";

const [QUESTIONS, GAMES, TURNS, HISTORY] = [0, 1, 2, 3];

/** Where a solver's thread has got to. It lies in shared memory, so it can be read while that thread is stuck. */
export class SharedProgress {
  constructor(readonly memory = new Int32Array(new SharedArrayBuffer(4 * (HISTORY + 2 * MAX_TURNS)))) {}

  get questions(): number {
    return Atomics.load(this.memory, QUESTIONS);
  }

  get games(): number {
    return Atomics.load(this.memory, GAMES);
  }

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

  history(length: number): Turn[] {
    return range(0, this.memory[TURNS]).map((i) => ({
      guess: unpack(this.memory[HISTORY + 2 * i], length),
      ...toAnswer(this.memory[HISTORY + 2 * i + 1]),
    }));
  }
}
