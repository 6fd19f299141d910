import { answerId, type Clue } from "./answer.js";
import { type Candidates, CodeSieve } from "./candidates.js";
import type { Packed, Size } from "./code.js";

/** Up to this many candidates, filtering the list before is quicker than sieving afresh. */
const FILTERED_UP_TO = 4096;
const scratch = new Int32Array(FILTERED_UP_TO);

function filter(candidates: Candidates, { guess, answer }: Clue): Candidates {
  let kept = 0;
  for (let i = 0; i < candidates.length; i++) {
    if (answerId(guess, candidates[i]) === answer) scratch[kept++] = candidates[i];
  }
  return scratch.slice(0, kept);
}

/** A generous estimate of a kept position's objects, apart from its candidates. */
const POSITION_BYTES = 700;

/** All that a solver may know: the size and the clues so far. The secret is not here. */
export class Position {
  /** Guesses already searched for here, by scoring rule. */
  readonly searched: (Packed | undefined)[] = [];
  private next?: Map<number, Position>;
  private sieved?: CodeSieve;

  constructor(
    readonly size: Size,
    readonly clues: readonly Clue[] = [],
    /** Called with the bytes of each later position that is kept for other games. Without it, none is kept. */
    private readonly charge?: (bytes: number) => void,
    private listed?: Candidates,
  ) {}

  candidates(): Candidates {
    if (this.listed) return this.listed;
    const candidates = new CodeSieve(this.size, this.clues).list();
    if (candidates.length <= FILTERED_UP_TO) {
      this.listed = candidates;
      this.charge?.(candidates.byteLength);
    }
    return candidates;
  }

  /** The sieve moves to the next position when a clue is added, so each clue is sieved only once in a game. */
  sieve(): CodeSieve {
    this.sieved ??= new CodeSieve(this.size, this.clues);
    return this.sieved;
  }

  after(clue: Clue): Position {
    const key = clue.guess * 64 + clue.answer;
    const known = this.next?.get(key);
    if (known) return known;
    const listed = this.listed && filter(this.listed, clue);
    // With two codes or fewer there is no search to save.
    const charge = listed && listed.length <= 2 ? undefined : this.charge;
    const position = new Position(this.size, [...this.clues, clue], charge, listed);
    position.sieved = this.sieved?.narrow(clue);
    this.sieved = undefined;
    if (charge) {
      this.next ??= new Map();
      this.next.set(key, position);
      charge(POSITION_BYTES + 8 * this.clues.length + (listed?.byteLength ?? 0));
    }
    return position;
  }
}

/** Lets games that begin alike share their searches. When its memory passes the bound, it starts again. */
export class PositionCache {
  private readonly roots = new Map<number, Position>();
  private used = 0;

  constructor(private readonly maxBytes = 24 * 2 ** 20) {}

  get bytes(): number {
    return this.used;
  }

  start({ length, base }: Size): Position {
    if (this.used > this.maxBytes) {
      this.roots.clear();
      this.used = 0;
    }
    const charge = (bytes: number): void => {
      this.used += bytes;
    };
    const root = this.roots.get(length * 16 + base) ?? new Position({ length, base }, [], charge);
    this.roots.set(length * 16 + base, root);
    return root;
  }
}
