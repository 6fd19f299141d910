import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode, reasonOf, UserError } from "../../terminal.js";
import { Database, isOurDatabase } from "./database.js";
import { KEY_FILE } from "./operator-key.js";
import { moveOldFilesAside, openOldFolder } from "./takeover.js";

const DATABASE_FILE = "games.db";
/** The database's `user_version`. It is 0 until any takeover is complete. */
const SCHEMA_VERSION = 1;

/** What a file system or a version control system leaves in an empty folder. */
const HARMLESS = /^(lost\+found|\.DS_Store|\.git(keep|ignore)|Thumbs\.db|desktop\.ini)$/;

const IN_USE = "is in use by another server. Stop that one, or choose another with --data";
const NOT_OURS = "is not empty, and is not a Marbles & Noël data folder. Choose a new or empty one with --data";

function faultOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const codes = `${errorCode(error)} ${errorCode((error as Error).cause)}`;
  if (/SQLITE_BUSY|LEVEL_LOCKED/.test(codes)) return IN_USE;
  if (/SQLITE_CORRUPT|SQLITE_NOTADB|LEVEL_CORRUPTION/.test(codes) || error instanceof SyntaxError)
    return `is damaged (${reasonOf(error)}). Restore it from a backup, or choose another with --data`;
  return `cannot be opened: ${reasonOf(error)}`;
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

async function open(folder: string): Promise<Database> {
  const path = join(folder, DATABASE_FILE);
  const names = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => !HARMLESS.test(name) && name !== KEY_FILE,
  );
  if (names.includes(DATABASE_FILE) && !isOurDatabase(path))
    throw new UserError(`has a ${DATABASE_FILE} that is damaged, or is another program's. Choose another with --data`);
  const old = names.includes("CURRENT") ? await openOldFolder(folder) : undefined;
  try {
    if (names.length > 0 && !(old ? old.isOurs : names.includes(DATABASE_FILE))) throw new UserError(NOT_OURS);
    keepPrivate(folder);
    const database = new Database(path);
    const version = Number(database.pragma("user_version"));
    if (version > SCHEMA_VERSION) throw new UserError("was written by a later release. Upgrade to open it");
    if (version > 0 && old)
      throw new UserError(`holds both ${DATABASE_FILE} and an earlier release's files. Move one of them out`);
    database.pragma("journal_mode = WAL");
    if (version === 0) {
      await old?.copyInto(database);
      moveOldFilesAside(folder);
      database.pragma(`user_version = ${SCHEMA_VERSION}`);
    }
    return database;
  } finally {
    await old?.close();
  }
}

/** Opens a folder that is new, empty or ours, and refuses any other untouched. */
export function openDataFolder(folder: string): Promise<Database> {
  process.umask(0o077);
  return open(folder).catch((error: unknown) => {
    throw new UserError(`the data folder ${folder} ${faultOf(error)}`);
  });
}
