/** The wait that a `Retry-After` header asks for, in seconds or by a date. */
export function secondsAskedFor(header: string | null | undefined, now: number): number | undefined {
  const seconds = Number(header) || (Date.parse(header ?? "") - now) / 1000;
  return seconds > 0 ? Math.min(seconds, 365 * 86_400) : undefined;
}
