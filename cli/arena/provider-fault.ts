/** The provider's failure, as opposed to the model's. It is never scored. */
export class ProviderFault extends Error {
  constructor(
    message: string,
    readonly about: { status?: number; retryAfter?: string | null; isFiltered?: boolean } = {},
  ) {
    super(message);
  }
}

const MOST_REPLY_MB = 16;

export function checkSize(bytes: number): void {
  if (bytes > MOST_REPLY_MB * 2 ** 20) throw new ProviderFault(`its reply is over ${MOST_REPLY_MB} MB`);
}

export const fieldOf = (value: unknown, name: string): unknown => Reflect.get(Object(value), name);

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const MODERATED = /moderat|flagged|content.?(filter|policy|management)|safety|guardrail|data_inspection/i;

/** The error that a body holds, at its top, in an array or in its first choice. */
export function faultIn(body: unknown): ProviderFault | undefined {
  const [top] = [body].flat();
  const blocked = fieldOf(fieldOf(top, "promptFeedback") ?? fieldOf(top, "prompt_feedback"), "blockReason");
  if (blocked) return new ProviderFault(`it blocked the prompt: ${blocked}`, { isFiltered: true });
  const error = fieldOf(top, "error") ?? fieldOf(fieldOf(fieldOf(top, "choices"), "0"), "error");
  if (!error) return undefined;
  const cause = fieldOf(error, "message") ?? error;
  const code = Number(fieldOf(error, "code"));
  return new ProviderFault(typeof cause === "string" ? cause : JSON.stringify(cause), {
    status: code >= 400 && code < 600 ? code : undefined,
    isFiltered: MODERATED.test(JSON.stringify(error)),
  });
}

export function throwAnyFault(body: unknown): void {
  const fault = faultIn(body);
  if (fault) throw new ProviderFault(`it sent an error: ${fault.message}`, fault.about);
}
