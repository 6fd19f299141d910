import crc32c from "crc-32/crc32c.js";

// Just enough of LevelDB's file formats to check a folder, since LevelDB itself drops what it cannot read in silence.

const BLOCK = 32_768;
const HEADER = 7;
const [FULL, FIRST, LAST] = [1, 2, 4];

/** Whether a fragment of this length, with a true checksum, starts here. */
function isFragment(bytes: Buffer, at: number, length: number): boolean {
  const end = at + HEADER + length;
  if (bytes[at + 6] < FULL || bytes[at + 6] > LAST || end > bytes.length) return false;
  const sum = crc32c.buf(bytes.subarray(at + 6, end));
  return (((sum >>> 15) | (sum << 17)) + 0xa282ead8) >>> 0 === bytes.readUInt32LE(at);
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
    let at = 0;
    const varint = (): number =>
      edit[at] < 128 || at >= edit.length ? edit[at++] : (edit[at++] & 127) + 128 * varint();
    while (at < edit.length) {
      const tag = varint();
      const values = [...(FIELDS[tag] ?? "")].map((kind) => {
        const value = varint();
        if (kind === "s") at += value;
        return value;
      });
      if (tag === LOG_NUMBER) live.log = values[0];
      if (tag === DELETED_FILE) live.tables.delete(values[1]);
      if (tag === NEW_FILE) live.tables.set(values[1], values[2]);
    }
  }
  return live;
}
