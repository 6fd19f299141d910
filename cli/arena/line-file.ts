import {
  constants,
  createReadStream,
  fchmodSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  realpathSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { lock } from "proper-lockfile";
import { errorCode, reasonOf, UserError } from "../terminal.js";

/** A failure after which there is no point in suggesting that the run be resumed. */
export class NotResumable extends UserError {}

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
const OWNER_ONLY = 0o600;
/** A lock that a kill left behind goes stale, and the next command waits for just longer than that. */
const LOCKING = { stale: 5000, update: 1000, retries: { retries: 28, factor: 1, minTimeout: 250 } };

/** A file of lines that is only added to, and that may be far larger than memory. It stays open, so it may be renamed. */
export class LineFile {
  /** Where the next line goes. Whatever lies beyond was cut short, and is dropped then. */
  private size = 0;
  /** The file's whole size, as this command last left or found it. */
  private end = 0;
  private lacksLineEnd = false;
  private readonly encoding: string;

  private constructor(
    readonly path: string,
    private readonly descriptor: number,
    private unwritable?: unknown,
  ) {
    this.encoding = getBOMEncoding(this.bytesAt(0, 3)) ?? "utf-8";
  }

  static toRead(path: string, unwritable?: unknown): LineFile {
    try {
      return new LineFile(path, openSync(path, "r"), unwritable);
    } catch (error) {
      throw new UserError(`cannot ${unwritable ? "write to" : "read"} ${path}: ${reasonOf(unwritable ?? error)}`);
    }
  }

  /** Keeps other writers out until this process ends. */
  static async toWrite(path: string): Promise<LineFile> {
    try {
      const file = new LineFile(path, openSync(path, constants.O_RDWR | constants.O_CREAT, OWNER_ONLY));
      const lockfilePath = join(dirname(realpathSync(path)), `.marbles-noel-${fstatSync(file.descriptor).ino}.lock`);
      const onCompromised = (error: Error): void => {
        file.unwritable = error;
      };
      await lock(path, { ...LOCKING, lockfilePath, onCompromised });
      return file;
    } catch (error) {
      if (errorCode(error) === "ELOCKED")
        throw new UserError(`another command is writing ${path}. Wait for it to end, or choose another --out`);
      // A finished run can still be shown from a folder that is read-only.
      return LineFile.toRead(path, error);
    }
  }

  /** `take` gives false for a line that was cut short. */
  async read(take: (line: Line) => boolean): Promise<void> {
    const lineEnd = this.encode("\n");
    let pieces: Buffer[] = [];
    const deliver = (hasEnd: boolean): void => {
      const bytes = Buffer.concat(pieces);
      pieces = [];
      if (!take({ text: legacyHookDecode(bytes, this.encoding), again: this.lineAt(this.size, bytes.length), hasEnd }))
        return;
      this.size += bytes.length;
      this.lacksLineEnd = !hasEnd;
    };
    const chunks: AsyncIterable<Buffer> = createReadStream("", {
      fd: this.descriptor,
      start: 0,
      autoClose: false,
      highWaterMark: 2 ** 20,
    });
    for await (const chunk of chunks) {
      this.end += chunk.length;
      let from = 0;
      for (let at = chunk.indexOf(lineEnd); at >= 0; at = chunk.indexOf(lineEnd, at + 1)) {
        if (at % lineEnd.length > 0) continue;
        pieces.push(chunk.subarray(from, at + lineEnd.length));
        deliver(true);
        from = at + lineEnd.length;
      }
      if (from < chunk.length && pieces.push(chunk.subarray(from)) > LONGEST_LINE_BYTES / 2 ** 20)
        throw new UserError(`cannot read ${this.path}: a line is far too long`);
    }
    if (pieces.length > 0) deliver(false);
  }

  append(text: string): LazyLine {
    const bytes = this.encode(`${this.lacksLineEnd ? "\n" : ""}${text}\n`);
    const { nlink, size, mode, uid } = fstatSync(this.descriptor);
    // A command that is suspended loses its lock.
    if (size !== this.end && size >= this.size)
      throw new NotResumable(`another command has written to ${this.path} meanwhile, so this one has stopped`);
    try {
      if (this.unwritable) throw this.unwritable;
      if (nlink === 0 || size < this.size) throw new Error("it was deleted, replaced or cut short during the run");
      if (mode & 0o077 && uid === process.getuid?.()) fchmodSync(this.descriptor, OWNER_ONLY);
      if (size > this.size) ftruncateSync(this.descriptor, this.size);
      for (this.end = this.size; this.end < this.size + bytes.length; )
        this.end += writeSync(this.descriptor, bytes, this.end - this.size, undefined, this.end);
    } catch (error) {
      throw new UserError(`cannot write to ${this.path}: ${reasonOf(error)}.`);
    }
    this.lacksLineEnd = false;
    this.size += bytes.length;
    return this.lineAt(this.size - bytes.length, bytes.length);
  }

  private encode(text: string): Buffer {
    const bytes = Buffer.from(text, this.encoding === "utf-8" ? "utf8" : "utf16le");
    return this.encoding === "utf-16be" ? bytes.swap16() : bytes;
  }

  private bytesAt(start: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, length, start));
  }

  private lineAt(start: number, length: number): LazyLine {
    return () => legacyHookDecode(this.bytesAt(start, length), this.encoding);
  }
}
