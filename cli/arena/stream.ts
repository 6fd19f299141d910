import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { createParser } from "eventsource-parser";
import { argumentsOf, partsOf } from "./completion.js";
import { checkSize, fieldOf, jsonIn, ProviderFault, throwAnyFault } from "./provider-fault.js";

/** Text that comes a token at a time. Joined now and then, it takes no more memory than its characters. */
class Pieces {
  private readonly joined: string[] = [];
  private readonly latest: string[] = [];

  add(piece: string): void {
    if (piece && this.latest.push(piece) === 1000) this.joined.push(this.latest.splice(0).join(""));
  }

  toString(): string {
    return [...this.joined, ...this.latest].join("");
  }
}

function failWith(report: string): void {
  const body = jsonIn(report);
  throwAnyFault({ error: fieldOf(body, "error") || body || report || "it gave no reason" });
}

/** Reads server-sent events into the body that the same reply would have had without streaming. */
export async function completionFromEvents(body: AsyncIterable<Uint8Array> | never[]): Promise<object> {
  const content = new Pieces();
  const thinking = new Pieces();
  const refusal = new Pieces();
  const calls = new Map<unknown, Pieces>();
  const last: Record<string, unknown> = {};
  let kept = 0;
  let unparsed = 0;
  let hasChoice = false;

  function keep(pieces: Pieces, piece: string): void {
    pieces.add(piece);
    kept += piece.length;
  }

  function take(chunk: unknown): void {
    throwAnyFault(chunk);
    // With `n` above 1, the pieces of several replies come in turns.
    const choice = [fieldOf(chunk, "choices")].flat().find((each) => !fieldOf(each, "index"));
    hasChoice ||= choice != null;
    const delta = fieldOf(choice, "delta");
    const parts = partsOf(delta);
    keep(content, parts.content);
    keep(thinking, parts.thinking);
    keep(refusal, String(fieldOf(delta, "refusal") ?? ""));
    for (const call of [fieldOf(delta, "tool_calls") ?? []].flat()) {
      const pieces = calls.get(fieldOf(call, "index")) ?? new Pieces();
      calls.set(fieldOf(call, "index"), pieces);
      keep(pieces, argumentsOf(call));
    }
    last.finish_reason = fieldOf(choice, "finish_reason") || last.finish_reason;
    for (const name of ["model", "usage"]) last[name] = fieldOf(chunk, name) || last[name];
  }

  const parser = createParser({
    // Older llama.cpp servers send a failure as a field of the stream, which the standard does not have.
    onError({ field, value = "" }) {
      if (field === "error") failWith(value);
    },
    onEvent({ event, data }) {
      unparsed = 0;
      if (event === "error") failWith(data);
      if (data.trim() === "[DONE]") last.isDone = true;
      else if (data.trim()) take(jsonIn(data) ?? { error: "an event of its stream is not JSON" });
    },
  });
  const decoder = new TextDecoder();
  for await (const bytes of body) {
    unparsed += bytes.length;
    parser.feed(decoder.decode(bytes, { stream: true }));
    checkSize(kept + unparsed);
    if (last.isDone) break;
  }
  if (!last.finish_reason && !last.isDone) throw new ProviderFault("its stream stopped before the reply had ended");
  if (!hasChoice) throw new ProviderFault("its stream ended with no choice in it");
  const message = {
    content: String(content),
    reasoning_content: String(thinking),
    refusal: String(refusal),
    tool_calls: [...calls.values()].map((pieces) => ({ function: { arguments: String(pieces) } })),
  };
  return { model: last.model, usage: last.usage, choices: [{ finish_reason: last.finish_reason, message }] };
}
