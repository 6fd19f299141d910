import type { Layout } from "./repository.js";

interface WithTurns {
  readonly turns: readonly object[];
}

interface Encoded {
  readonly turnFields: string[];
  readonly turns: unknown[][];
}

/**
 * Names each field of a turn once rather than once a turn, which keeps a usual game within one 1 KB write unit.
 * Turns may differ in their fields, as after an upgrade in mid-game. Null stands for a field that a turn lacks.
 */
export function turnCodec<State extends WithTurns>(): NonNullable<Layout<State>["codec"]> {
  return {
    encode(state): Encoded {
      const turnFields = [...new Set(state.turns.flatMap((turn) => Object.keys(turn)))];
      const turns = state.turns.map((turn) => turnFields.map((field) => Reflect.get(turn, field) ?? null));
      return { ...state, turnFields, turns };
    },
    decode(json) {
      const { turnFields, turns, ...rest } = json as Encoded;
      const named = turns.map((values) =>
        Object.fromEntries(turnFields.map((field, i) => [field, values[i]]).filter(([, value]) => value !== null)),
      );
      return { ...rest, turns: named } as WithTurns as State;
    },
  };
}
