import { closeSync, openSync, readSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { note } from "../../terminal.js";

// What can be told from SQLite's files without opening the database, which could write to them.

export const DATABASE_FILE = "games.db";
export const JOURNAL_FILE = `${DATABASE_FILE}-journal`;
/** Release 3.0.0 kept a write-ahead log, and left it behind when it was killed. */
const LOG_FILE = `${DATABASE_FILE}-wal`;

/** "NOEL". */
export const APPLICATION_ID = 0x4e4f454c;

/** Offsets in the header, from SQLite's file format. */
const WRITE_VERSION_AT = 18;
const APPLICATION_ID_AT = 68;
const WRITE_VERSION_WITH_LOG = 2;

const sizeOf = (folder: string, name: string): number =>
  statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;

function headerIn(folder: string): Buffer {
  const header = Buffer.alloc(100);
  const file = openSync(join(folder, DATABASE_FILE), "r");
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  return header;
}

export const isDatabaseEmpty = (folder: string): boolean => sizeOf(folder, DATABASE_FILE) === 0;

export const isOurDatabase = (folder: string): boolean =>
  headerIn(folder).readUInt32BE(APPLICATION_ID_AT) === APPLICATION_ID;

/** A kill in the middle of a write leaves a journal that is not empty, which SQLite applies at the next start. */
export const hasHotJournal = (folder: string): boolean => sizeOf(folder, JOURNAL_FILE) > 0;

export function removeEmptyJournal(folder: string): void {
  if (!hasHotJournal(folder)) rmSync(join(folder, JOURNAL_FILE), { force: true });
}

/** SQLite replays a log onto whatever database is beside it, even a backup that has been copied over the log's own. */
export function setStrayLogAside(folder: string): void {
  if (sizeOf(folder, LOG_FILE) === 0 || headerIn(folder)[WRITE_VERSION_AT] === WRITE_VERSION_WITH_LOG) return;
  renameSync(join(folder, LOG_FILE), join(folder, `${LOG_FILE}.unused`));
  note(`${LOG_FILE} belongs to another ${DATABASE_FILE} than this one, and has been renamed ${LOG_FILE}.unused.`);
}
