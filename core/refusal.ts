/** What a rule returns in place of the new state, when it forbids the action. Each game has its own reasons. */
export interface Refusal<Reason extends string = string> {
  readonly refused: Reason;
}

export const refuse = <Reason extends string>(reason: Reason): Refusal<Reason> => ({ refused: reason });

export const isRefusal = <T extends object>(result: T | Refusal): result is Refusal => "refused" in result;
