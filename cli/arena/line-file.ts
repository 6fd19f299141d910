import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { dirname } from "node:path";
import { Level } from "level";
import { onExit } from "signal-exit";
import { errorCode, reasonOf, UserError } from "../terminal.js";

/** A line that is not held in memory. */
export type LazyLine = () => string;

export interface Line {
  readonly text: string;
  readonly again: LazyLine;
  /** A kill or a full disk can leave the last line without its end. */
  readonly hasEnd: boolean;
}

/** More than a reply of the largest size takes, once it is escaped. */
const LONGEST_LINE_BYTES = 2 ** 27;

/** A file of lines that is only added to, and that may be far larger than memory. */
export class LineFile {
  /** Where the next line goes. Whatever lies beyond was cut short, and is dropped then. */
  private size = 0;
  private lacksLineEnd = false;
  private unwritable?: unknown;

  constructor(readonly path: string) {}

  /** Keeps other writers out until this process ends. The lock is the system's, so even a kill releases it. */
  async lock(): Promise<void> {
    const folder = `${existsSync(this.path) ? realpathSync(this.path) : this.path}.lock`;
    try {
      if (!existsSync(dirname(folder))) throw new Error("its folder does not exist");
      const holder = new Level(folder);
      await holder.open();
      onExit(() => void removeLock(folder, holder));
    } catch (error) {
      if (error instanceof Error && errorCode(error.cause) === "LEVEL_LOCKED")
        throw new UserError(`another command is writing ${this.path}. Wait for it to end, or choose another --out`);
      // A finished run can still be shown from a folder that is read-only.
      this.unwritable = error;
    }
  }

  /** `take` gives false for a line that was cut short. */
  async read(take: (line: Line) => boolean): Promise<void> {
    let pieces: Buffer[] = [];
    const deliver = (hasEnd: boolean): void => {
      const bytes = Buffer.concat(pieces);
      pieces = [];
      if (!take({ text: new TextDecoder().decode(bytes), again: this.lineAt(this.size, bytes.length), hasEnd })) return;
      this.size += bytes.length;
      this.lacksLineEnd = !hasEnd;
    };
    try {
      for await (let chunk of createReadStream(this.path, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
        for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n")) {
          pieces.push(chunk.subarray(0, end + 1));
          deliver(true);
          chunk = chunk.subarray(end + 1);
        }
        if (chunk.length > 0 && pieces.push(chunk) > LONGEST_LINE_BYTES / 2 ** 20)
          throw new Error("a line is far too long");
      }
    } catch (error) {
      throw error instanceof UserError ? error : new UserError(`cannot read ${this.path}: ${reasonOf(error)}`);
    }
    if (pieces.length > 0) deliver(false);
  }

  append(text: string): LazyLine {
    const bytes = Buffer.from(`${this.lacksLineEnd ? "\n" : ""}${text}\n`);
    try {
      if (this.unwritable) throw this.unwritable;
      if (existsSync(this.path)) truncateSync(this.path, this.size);
      appendFileSync(this.path, bytes);
    } catch (error) {
      throw new UserError(`cannot write to ${this.path}: ${reasonOf(error)}.`);
    }
    this.lacksLineEnd = false;
    this.size += bytes.length;
    return this.lineAt(this.size - bytes.length, bytes.length);
  }

  private lineAt(start: number, length: number): LazyLine {
    return () => {
      const [file, bytes] = [openSync(this.path, "r"), Buffer.alloc(length)];
      readSync(file, bytes, 0, length, start);
      closeSync(file);
      return bytes.toString();
    };
  }
}

function removeLock(folder: string, holder: Level): void {
  void holder.close();
  try {
    rmSync(folder, { recursive: true });
  } catch {
    // Windows keeps a file that is still open. The next command takes the folder over.
  }
}
