import type { Language, Message } from "../core/language.js";
import { messages, say } from "./messages.js";

export const PROBLEM_STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  not_your_turn: 409,
  game_over: 409,
  seat_taken: 409,
  wrong_phase: 409,
  conflict: 409,
  stale_version: 412,
  too_large: 413,
  illegal_move: 422,
  idempotency_mismatch: 422,
  rate_limited: 429,
  internal_error: 500,
  unavailable: 503,
  newer_format: 503,
} as const;
export type ProblemCode = keyof typeof PROBLEM_STATUS;

export interface FieldError {
  readonly field: string;
  readonly message: string;
}

export interface ProblemBody {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
  readonly errors?: readonly FieldError[];
  readonly current?: object;
  readonly rules?: readonly string[];
  /** The request costs more than a whole allowance, so waiting will not help. */
  readonly exceedsAllowance?: true;
}

interface Extras {
  readonly errors?: readonly { field: string; message: Message }[];
  readonly current?: object;
  readonly rules?: readonly string[];
  readonly exceedsAllowance?: true;
  readonly headers?: Record<string, string>;
}

/** A refusal on its way to the caller. */
export class Problem extends Error {
  override readonly name = "Problem";

  constructor(
    readonly code: ProblemCode,
    readonly detail: Message,
    readonly extras: Extras = {},
  ) {
    super(code);
  }

  body(language: Language): ProblemBody {
    const { code, extras } = this;
    return {
      type: `/docs#${code}`,
      title: messages[language].titles[code],
      status: PROBLEM_STATUS[code],
      code,
      detail: this.detail(language),
      errors: extras.errors?.map(({ field, message }) => ({ field, message: message(language) })),
      current: extras.current,
      rules: extras.rules,
      exceedsAllowance: extras.exceedsAllowance,
    };
  }
}

export const invalidFields = (errors: NonNullable<Extras["errors"]>): Problem =>
  new Problem(
    "invalid_request",
    (language) => errors.map(({ field, message }) => messages[language].about(field, message(language))).join(" "),
    { errors },
  );

export const invalid = (field: string, message: Message): Problem => invalidFields([{ field, message }]);

export const notFound = (): Problem => new Problem("not_found", say("unknownId"));
