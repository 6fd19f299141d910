import { accessSync, constants, createWriteStream, existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { ApiError } from "../client/client.js";
import type { DownloadFormat } from "../contract/fields.js";
import { reasonOf, UserError, whileCleaningUp } from "./terminal.js";

export const formatOf = (out = ""): DownloadFormat => (out.toLowerCase().endsWith(".csv") ? "csv" : "ndjson");

/** Excel takes a CSV for UTF-8 only with a byte-order mark, which some other readers take for text. So only accents bring one. */
export const byteOrderMarkFor = (text: string): string => (/[^\0-~]/.test(text) ? "\ufeff" : "");

export const withByteOrderMark = (csv: string): string => byteOrderMarkFor(csv) + csv;

export type Write = (pieces: AsyncIterable<string> | (string | Buffer)[]) => Promise<void>;

function writerFor(out: string): Write {
  if (out === "-") return (pieces) => pipeline(pieces, process.stdout, { end: false });
  const old = existsSync(out) ? statSync(out) : undefined;
  if (old?.isDirectory()) throw new Error("it is a folder");
  if (old) accessSync(out, constants.W_OK);
  // A pipe or a device cannot be replaced.
  if (old && !old.isFile()) return (pieces) => pipeline(pieces, createWriteStream(out));
  const path = old ? realpathSync(out) : out;
  accessSync(dirname(path), constants.W_OK);
  const partial = `${path}.${process.pid}.partial`;
  return (pieces) =>
    whileCleaningUp(
      () => rmSync(partial, { force: true }),
      async () => {
        await pipeline(pieces, createWriteStream(partial, { mode: old?.mode, flush: true }));
        await rename(partial, path);
      },
    );
}

/** Checks the path now, so that a bad one costs no run. The file is then written whole, or left as it was. */
export function prepareOutput(out: string): Write {
  function cannotWrite(error: unknown): never {
    throw error instanceof ApiError ? error : new UserError(`cannot write to ${out}: ${reasonOf(error)}`);
  }
  try {
    const write = writerFor(out);
    return (pieces) => write(pieces).catch(cannotWrite);
  } catch (error) {
    return cannotWrite(error);
  }
}
