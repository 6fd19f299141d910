import crc32c from "crc-32/crc32c.js";

// Just enough of LevelDB's file formats to check a folder, since LevelDB itself drops what it cannot read in silence.

const BLOCK = 32_768;
const HEADER = 7;
const [FULL, FIRST, LAST] = [1, 2, 4];

const masked = (sum: number): number => (((sum >>> 15) | (sum << 17)) + 0xa282ead8) >>> 0;

function cursorIn(bytes: Buffer): { at: number; varint(): number } {
  const cursor = {
    at: 0,
    varint: (): number =>
      bytes[cursor.at] < 128 || cursor.at >= bytes.length
        ? bytes[cursor.at++]
        : (bytes[cursor.at++] & 127) + 128 * cursor.varint(),
  };
  return cursor;
}

/** Whether a fragment of this length, with a true checksum, starts here. */
function isFragment(bytes: Buffer, at: number, length: number): boolean {
  const end = at + HEADER + length;
  if (bytes[at + 6] < FULL || bytes[at + 6] > LAST || end > bytes.length) return false;
  return masked(crc32c.buf(bytes.subarray(at + 6, end))) === bytes.readUInt32LE(at);
}

/** A write that a kill or a full disk cut short was never acknowledged. A changed length only looks like one. */
function isUnfinishedWrite(bytes: Buffer, at: number): boolean {
  if (bytes.subarray(at).every((byte) => byte === 0)) return true;
  const end = at + HEADER + bytes.readUInt16LE(at + 4);
  if (end <= bytes.length || end > at - (at % BLOCK) + BLOCK || bytes[at + 6] > LAST) return false;
  for (let later = at + HEADER; later + HEADER <= bytes.length; later++)
    if (isFragment(bytes, later, bytes.readUInt16LE(later + 4))) return false;
  return !isFragment(bytes, at, bytes.length - at - HEADER);
}

/** The records of a log or a manifest, up to the first damaged byte if there is one. */
export function readRecords(bytes: Buffer): { records: Buffer[]; damagedAt?: number } {
  const records: Buffer[] = [];
  let pieces: Buffer[] = [];
  for (let at = 0; at + HEADER <= bytes.length; ) {
    const room = BLOCK - (at % BLOCK);
    if (room < HEADER) {
      at += room;
      continue;
    }
    const [length, type] = [bytes.readUInt16LE(at + 4), bytes[at + 6]];
    if (!isFragment(bytes, at, length)) return { records, damagedAt: isUnfinishedWrite(bytes, at) ? undefined : at };
    if (type === FULL || type === FIRST) pieces = [];
    pieces.push(bytes.subarray(at + HEADER, at + HEADER + length));
    if (type === FULL || type === LAST) records.push(Buffer.concat(pieces));
    at += HEADER + length;
  }
  return { records };
}

const [LOG_NUMBER, DELETED_FILE, NEW_FILE] = [2, 6, 7];
/** By tag, the fields of an entry in a manifest: `n` is a number, and `s` a string. */
const FIELDS: Record<number, string> = { 1: "s", 2: "n", 3: "n", 4: "n", 5: "ns", 6: "nn", 7: "nnnss", 9: "n" };

/** What a manifest says that the folder holds: the number of its oldest live log, and its tables' sizes by number. */
export function liveFiles(edits: readonly Buffer[]): { log: number; tables: Map<number, number> } {
  const live = { log: 0, tables: new Map<number, number>() };
  for (const edit of edits) {
    const cursor = cursorIn(edit);
    while (cursor.at < edit.length) {
      const tag = cursor.varint();
      const values = [...(FIELDS[tag] ?? "")].map((kind) => {
        const value = cursor.varint();
        if (kind === "s") cursor.at += value;
        return value;
      });
      if (tag === LOG_NUMBER) live.log = values[0];
      if (tag === DELETED_FILE) live.tables.delete(values[1]);
      if (tag === NEW_FILE) live.tables.set(values[1], values[2]);
    }
  }
  return live;
}

const FOOTER = 48;
const TABLE_MAGIC = 0xdb4775248b80fb57n;

/** Where the block of a table file that begins at `start` ends, past `after`: a type of 0 or 1, and a true checksum. */
function blockEnd(bytes: Buffer, start: number, after = start): number | undefined {
  for (let [at, summed, sum] = [after, start, 0]; at + 5 <= bytes.length - FOOTER; at++) {
    if (bytes[at] > 1) continue;
    sum = crc32c.buf(bytes.subarray(summed, at + 1), sum);
    summed = at + 1;
    if (masked(sum) === bytes.readUInt32LE(summed)) return summed + 4;
  }
  return undefined;
}

/** Its blocks lie end to end, so they are found by their checksums, and nothing needs decompressing. */
export function isWholeTable(bytes: Buffer): boolean {
  const footer = bytes.subarray(-FOOTER);
  if (footer.length < FOOTER || footer.readBigUInt64LE(FOOTER - 8) !== TABLE_MAGIC) return false;
  const starts = [0];
  for (let at = 0; at < bytes.length - FOOTER; at = starts[starts.length - 1]) {
    let end = blockEnd(bytes, at);
    // One place in billions only looks like an end.
    if (end === undefined && starts.pop()) end = blockEnd(bytes, starts[starts.length - 1], at);
    if (end === undefined) return false;
    starts.push(end);
  }
  const { varint } = cursorIn(footer);
  const [meta, index, end] = starts.slice(-3);
  return [meta, index - meta - 5, index, end - index - 5].every((expected) => varint() === expected);
}
