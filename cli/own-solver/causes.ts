import type { Protocol } from "./protocols.js";

// Words for why a program failed. They never decide whether it did.

/** A line that the program printed or read. */
export interface Line {
  readonly verb: "printed" | "read";
  readonly text: string;
}

const OUT_OF_MEMORY = /MemoryError|out of memory|OutOfMemory|bad_alloc|Cannot allocate memory/i;

/** From how it ended, and the end of what it wrote to standard error. */
export function explainExit(code: number | null, signal: string | null, errors: string, protocol: Protocol): string {
  if (OUT_OF_MEMORY.test(errors)) return "ran out of memory";
  if (signal === "SIGKILL") return "was ended by SIGKILL, most likely because it ran out of memory";
  const ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  if (code === 0 && protocol.lastLine) return `${ending} before it had read ${protocol.lastLine.trim()}`;
  const lines = errors.split("\n").filter((line) => line.trim());
  const said = lines.findLast((line) => /error|exception/i.test(line)) ?? lines.at(-1);
  return said ? `${ending}, after ${JSON.stringify(said.trim().slice(0, 200))}` : ending;
}

export function explainSilence(isBusy: boolean | undefined, { slips }: Protocol, hasGuessed: boolean): string {
  const computing = "it is slow, or in an endless loop";
  const waiting = slips
    ? `it has not ended its line or flushed its output, or ${hasGuessed ? slips.later : slips.first}`
    : "something that it waits for does not come";
  if (isBusy === undefined) return `Perhaps ${computing}, or ${waiting}`;
  return isBusy ? `It is computing, so most likely ${computing}` : `It is idle, so most likely ${waiting}`;
}

/** For a program that plays one game. Its last lines are shown, since a stray number looks just like a guess. */
export function withDialogue(reason: string, dialogue: readonly Line[]): string {
  const counts = dialogue.findLast(({ verb }) => verb === "read")?.text;
  const advice = [
    counts && ["'", '"'].some((quote) => reason.includes(quote + counts))
      ? "It reads one number, but both counts come on one line"
      : "",
    reason.startsWith("replied")
      ? "That line is no guess. Print guesses alone, and send any prompt or other text to standard error"
      : "",
    dialogue.length > 0
      ? `Last lines: ${dialogue.map(({ verb, text }) => `${verb} ${JSON.stringify(text.slice(0, 40))}`).join(", ")}`
      : "",
  ];
  return [reason, ...advice.filter(Boolean)].join(". ");
}
