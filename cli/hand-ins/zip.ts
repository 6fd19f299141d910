import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import type { Entry } from "yauzl";
import { HEAD_BYTES, type SourceFile } from "../own-solver/program.js";
import { grouped } from "../terminal.js";
import { type Files, isLitter } from "./files.js";

// A zip is unpacked in memory. Only `copy.ts` writes, and no name that could lead out of its folder gets that far.

export const ZIP = /\.zip$/i;

/** What a zip, with all those inside it, may unpack to. */
export class ZipBudget {
  private bytes = 0;
  private files = 0;

  constructor(
    private readonly mostMegabytes: number,
    private readonly mostFiles: number,
  ) {}

  spend(bytes: number): void {
    this.bytes += bytes;
    if (this.bytes > this.mostMegabytes * 1e6) throw new Error(`it unpacks to over ${this.mostMegabytes} MB`);
    if (++this.files > this.mostFiles) throw new Error(`it holds over ${grouped(this.mostFiles)} files`);
  }
}

/** The files of a zip, by their names in it. */
export async function unzip(zip: SourceFile, budget: ZipBudget): Promise<Files> {
  const yauzl = (await import("yauzl")).default;
  const archive = await yauzl.fromBufferPromise(zip.read(), { decodeStrings: false });

  /** macOS writes UTF-8 without saying so. */
  const nameOf = ({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string =>
    isUtf8(fileNameRaw)
      ? fileNameRaw.toString().replaceAll("\\", "/")
      : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);

  const wanted = new Map<string, Entry>();
  for await (const entry of archive.eachEntry()) {
    const name = nameOf(entry).replace(/^(\.\/)+/, "");
    const leadsOut = yauzl.validateFileName(name) !== null;
    if (leadsOut || name === "" || name.split("/").some(isLitter)) continue;
    // yauzl fails an entry that unpacks to more than this size.
    budget.spend(entry.uncompressedSize);
    wanted.set(name, entry);
  }
  const files: Files = new Map();
  for (const [name, entry] of wanted) {
    if (entry.isEncrypted()) throw new Error("it needs a password");
    const bytes = await buffer(await archive.openReadStreamPromise(entry));
    files.set(name, {
      location: `${zip.location}/${name}`,
      read: () => bytes,
      head: () => bytes.subarray(0, HEAD_BYTES),
    });
  }
  return files;
}
