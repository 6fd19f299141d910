import { UserError } from "../terminal.js";
import { type Entry, type Exchange, entry, FORMATS, historyOf, type Result, type Start } from "./entries.js";
import type { LazyLine, Line, LineFile } from "./line-file.js";

/** A game's turn may take up to three attempts. */
export type Place = Pick<Exchange, "game" | "turn" | "attempt">;

export type Words = Pick<Exchange, "prompt" | "text" | "thinking">;

/** A reply without its text, which stays on the disk until it is needed. */
export interface Reply extends Omit<Exchange, keyof Words> {
  readonly history: string;
  /** Of the `start` that it was asked under. */
  readonly format: Start["format"];
  words(): Words;
}

/** After a full disk, format 1 went on writing straight after the line that was cut short. */
const wholeEntryIn = (line: string): string => line.slice(Math.max(0, line.lastIndexOf('{"type":"reply",')));

function parse(line: string): Entry | undefined {
  for (const text of [line, wholeEntryIn(line)]) {
    try {
      return entry.parse(JSON.parse(text));
    } catch {
      // The caller says which line it is.
    }
  }
  return undefined;
}

/** A run's whole record, one JSON object to a line. */
export class RunFile {
  readonly starts: Start[] = [];
  /** The `start` that the first reply was asked under. */
  firstAnswered?: Start;
  /** Of the run that the last `start` creates, once a server has made it. */
  runId?: string;
  /** Of that run, once it is done. */
  result?: Result;
  /** Of a shorter run that this one grew from. */
  earlierResult?: Result;
  private readonly byGame = new Map<number, Reply[]>();
  private lineNumber = 0;

  private constructor(private readonly lines: LineFile) {}

  static async of(lines: LineFile): Promise<RunFile> {
    const file = new RunFile(lines);
    await lines.read((line) => file.take(line));
    return file;
  }

  get path(): string {
    return this.lines.path;
  }

  get hasReplies(): boolean {
    return this.byGame.size > 0;
  }

  /** In the order in which each game's were given. */
  replies(game?: number): Reply[] {
    return game === undefined ? [...this.byGame.values()].flat() : (this.byGame.get(game) ?? []);
  }

  replyAt({ game, turn, attempt }: Place): Reply | undefined {
    return this.replies(game).find((known) => known.turn === turn && known.attempt === attempt);
  }

  /** Written before it returns, so that a reply which has been paid for outlives a kill. */
  add(added: Entry): void {
    this.note(added, this.lines.append(JSON.stringify(added)));
  }

  private take({ text, again, hasEnd }: Line): boolean {
    this.lineNumber++;
    if (!text.trim()) return true;
    const parsed = parse(text);
    const isFirst = this.starts.length === 0;
    if (parsed && (!isFirst || parsed.type === "start")) {
      this.note(parsed, again);
      return true;
    }
    const { path } = this;
    if (Number(/"format":"marbles-noel run (\d+)"/.exec(text)?.[1]) > FORMATS.length)
      throw new UserError(`a later release wrote ${path}. Upgrade to open it`);
    if (isFirst && !text.startsWith('{"type":"start","format":"marbles-noel'.slice(0, text.length)))
      throw new UserError(`${path} is not a run file: line ${this.lineNumber} does not start a run`);
    if (hasEnd) throw new UserError(`line ${this.lineNumber} of ${path} is damaged: it is not an entry of a run`);
    return false;
  }

  private note(noted: Entry, line: LazyLine): void {
    if (noted.type === "reply") {
      const { prompt: _prompt, text: _text, thinking: _thinking, ...brief } = noted;
      const start = this.starts[this.starts.length - 1];
      this.firstAnswered ??= start;
      const reply = { ...brief, history: historyOf(noted), format: start.format, words: wordsOn(line) };
      this.byGame.set(noted.game, [...this.replies(noted.game), reply]);
    }
    if (noted.type === "run") this.runId = noted.id;
    if (noted.type === "result") this.result = noted;
    if (noted.type !== "start") return;
    if (noted.creation.id !== this.starts.at(-1)?.creation.id) {
      this.earlierResult = this.hasReplies ? (this.result ?? this.earlierResult) : undefined;
      this.runId = this.result = undefined;
    }
    this.starts.push(noted);
  }
}

/** This is outside the class, so that its closure does not keep the reply's text in memory. */
const wordsOn = (line: LazyLine) => (): Words => JSON.parse(wholeEntryIn(line()));
