import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, note, reasonOf, UserError } from "../../terminal.js";
import { Database, SQLITE, sqliteCodeOf } from "./database.js";
import {
  DATABASE_FILE,
  hasHotJournal,
  isDatabaseEmpty,
  isOurDatabase,
  JOURNAL_FILE,
  removeEmptyJournal,
  setStrayLogAside,
} from "./database-files.js";
import { KEY_FILE } from "./operator-key.js";
import { moveOldFilesAside, openOldFolder } from "./takeover.js";

/** The database's `user_version`. It is 0 until any takeover is complete. */
const SCHEMA_VERSION = 1;

/** What a file system or a version control system leaves in an empty folder. */
const HARMLESS = /^(lost\+found|\.DS_Store|\.git(keep|ignore)|Thumbs\.db|desktop\.ini)$/;

const IN_USE = "is in use by another server. Stop that one, or choose another with --data";
const NOT_OURS = "is not empty, and is not a Marbles & Noël data folder. Choose a new or empty one with --data";
const EMPTY = `has a ${DATABASE_FILE} that is empty, as a failed copy leaves it. Copy the backup again, or delete the file to start with no games`;
const AFTER_HOT_JOURNAL = `If you had just restored a backup, that journal was not its own: delete any ${JOURNAL_FILE}, and copy the backup in again`;

export interface DataFolder {
  readonly database: Database;
  close(): void;
}

function faultOf(error: unknown, hadHotJournal: boolean): string {
  const code = sqliteCodeOf(error);
  if (code === SQLITE.BUSY) return IN_USE;
  const journal = hadHotJournal ? `. A kill had left a write in ${JOURNAL_FILE}. ${AFTER_HOT_JOURNAL}` : "";
  if (error instanceof UserError) return error.message + journal;
  const isDamaged =
    code === SQLITE.CORRUPT ||
    code === SQLITE.NOTADB ||
    errorCode(Object(error).cause ?? error) === "LEVEL_CORRUPTION" ||
    error instanceof SyntaxError;
  if (!isDamaged) return `cannot be opened: ${reasonOf(error)}`;
  return `is damaged (${reasonOf(error)}). Restore it from a backup, or choose another with --data${journal}`;
}

/** The folder holds every game's secret, so only its owner may read it. */
function keepPrivate(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  for (const path of [folder, ...files.map(({ name }) => join(folder, name))]) {
    const { mode } = statSync(path);
    if (mode & 0o077) chmodSync(path, mode & 0o700);
  }
}

function checkDatabaseFile(folder: string, hasOldFiles: boolean): void {
  if (isDatabaseEmpty(folder)) {
    // A takeover that was killed as it began leaves one too, and is simply done again.
    if (!hasOldFiles) throw new UserError(EMPTY);
  } else if (!isOurDatabase(folder)) {
    throw new UserError(`has a ${DATABASE_FILE} that is damaged, or is another program's. Choose another with --data`);
  }
}

async function open(folder: string): Promise<Database> {
  const everyName = existsSync(folder) ? readdirSync(folder) : [];
  const names = everyName.filter((name) => !HARMLESS.test(name) && name !== KEY_FILE);
  const hasDatabase = names.includes(DATABASE_FILE);
  const hasOldFiles = names.includes("CURRENT");
  if (hasDatabase) checkDatabaseFile(folder, hasOldFiles);

  const old = hasOldFiles ? await openOldFolder(folder) : undefined;
  let database: Database | undefined;
  try {
    // Whoever deletes the database to start afresh may well leave its journal.
    const isBlank = names.every((name) => name === JOURNAL_FILE);
    if (!isBlank && !(old ? old.isOurs : hasDatabase)) throw new UserError(NOT_OURS);
    keepPrivate(folder);
    if (hasDatabase) setStrayLogAside(folder);
    database = new Database(join(folder, DATABASE_FILE));
    const version = Number(database.pragma("user_version"));
    if (version > SCHEMA_VERSION) throw new UserError("was written by a later release. Upgrade to open it");
    if (version > 0 && old)
      throw new UserError(`holds both ${DATABASE_FILE} and an earlier release's files. Move one of them out`);
    database.setUp();
    if (version === 0) {
      await old?.copyInto(database);
      // Windows cannot rename a file that is open.
      await old?.close();
      moveOldFilesAside(folder);
      database.pragma(`user_version = ${SCHEMA_VERSION}`);
    }
    return database;
  } catch (error) {
    database?.close();
    await old?.close();
    throw error;
  }
}

/** Opens a folder that is new, empty or ours, and refuses any other untouched. */
export async function openDataFolder(folder: string): Promise<DataFolder> {
  let hadHotJournal = false;
  try {
    hadHotJournal = hasHotJournal(folder);
    const database = await open(folder);
    if (hadHotJournal) note(`Undid a write that a kill had left in ${JOURNAL_FILE}. ${AFTER_HOT_JOURNAL}.`);
    return {
      database,
      close() {
        database.close();
        removeEmptyJournal(folder);
      },
    };
  } catch (error) {
    throw new UserError(`the data folder ${folder} ${faultOf(error, hadHotJournal)}`);
  }
}
