import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { keyOfItem } from "../../../lambdas/store/table.js";
import { progressBar } from "../../progress.js";
import { grouped, note, UserError } from "../../terminal.js";
import { CLOCK_KEY, clockItem } from "../clock.js";
import { type Database, SQLITE } from "./database.js";

// Releases before 3.0 kept the table in LevelDB. Opening one writes to it, so it is read from a copy. Its files are
// moved only once every item is stored, `CURRENT` first, so a start that is killed is simply done again.

const OLD_FILE = /^(CURRENT|LOCK|LOG(\.old)?|STOPPED|MANIFEST-\d+|\d+\.(log|ldb|sst|dbtmp))$/;
const KEPT_IN = "before-3.0";
const COPY = "takeover-";
const ITEMS = { gte: "item-marbles-noel~", lt: "item-marbles-noel~\xff" };
const ITEMS_AT_ONCE = 2000;

export interface OldFolder {
  readonly isOurs: boolean;
  copyInto(database: Database): Promise<void>;
  close(): Promise<void>;
}

const oldFilesIn = (folder: string): string[] => readdirSync(folder).filter((name) => OLD_FILE.test(name));

/**
 * Throws SQLite's "busy" if an earlier release's server holds the folder. LevelDB could tell only by writing there.
 * Its lock is the operating system's, on an empty file, so reading that file as a database meets it.
 */
function checkNotLocked(folder: string): void {
  const lock = join(folder, "LOCK");
  if (!existsSync(lock)) return;
  let reader: InstanceType<typeof DatabaseSync> | undefined;
  try {
    reader = new DatabaseSync(lock, { readOnly: true });
    reader.exec("PRAGMA user_version");
  } catch (cause) {
    // Windows does not even let the file be opened.
    throw process.platform === "win32"
      ? Object.assign(new Error("Locked", { cause }), { errcode: SQLITE.BUSY })
      : cause;
  } finally {
    reader?.close();
  }
}

export async function openOldFolder(folder: string): Promise<OldFolder> {
  const { ClassicLevel } = await import("classic-level");
  checkNotLocked(folder);
  const names = oldFilesIn(folder);
  const logs = names.filter((name) => name.endsWith(".log"));
  const copy = mkdtempSync(join(folder, COPY));
  const level = new ClassicLevel(copy, { createIfMissing: false });
  const close = (): Promise<void> => level.close().finally(() => rmSync(copy, { recursive: true, force: true }));
  try {
    for (const name of names) copyFileSync(join(folder, name), join(copy, name));
    await level.open();
    if (logs.length === 0) throw new UserError("lacks its log, as a half-made copy would. Restore it from a backup");
  } catch (error) {
    await close();
    throw error;
  }

  async function copyInto(database: Database): Promise<void> {
    let total = 0;
    for await (const _ of level.keys(ITEMS)) total++;
    // Release 2.0.0 noted when it last ran, and its note replaces this one.
    const lastWrite = Math.floor(Math.max(...logs.map((name) => statSync(join(folder, name)).mtimeMs)));
    database.store(CLOCK_KEY, JSON.stringify(clockItem(lastWrite, 0)));
    const values = level.values({ ...ITEMS, highWaterMarkBytes: 2 ** 21 });
    const bar = progressBar("Taking over");
    try {
      let done = 0;
      while (done < total) {
        bar.update(done, total);
        const batch = await values.nextv(ITEMS_AT_ONCE);
        database.transaction(() => {
          for (const json of batch) database.store(keyOfItem(JSON.parse(json)), json);
        });
        done += batch.length;
      }
    } finally {
      bar.stop();
    }
    note(`Took over ${grouped(total)} items from an earlier release. Its files are kept in ${join(folder, KEPT_IN)}.`);
    // LevelDB passes over what it cannot read, and says so only here.
    if (/dropping \d+ bytes/.test(readFileSync(join(copy, "LOG"), "utf8")))
      note("warning: part of that release's log was damaged, so its last games or moves may be missing.");
  }
  const isBlank = (await level.keys({ limit: 1 }).all()).length === 0;
  return { isOurs: isBlank || (await level.has("table~marbles-noel")), copyInto, close };
}

/** It also clears away the copies that killed starts have left. */
export function moveOldFilesAside(folder: string): void {
  const names = oldFilesIn(folder).toSorted((a, b) => Number(b === "CURRENT") - Number(a === "CURRENT"));
  if (names.length > 0) mkdirSync(join(folder, KEPT_IN), { recursive: true });
  for (const name of names) renameSync(join(folder, name), join(folder, KEPT_IN, name));
  for (const name of readdirSync(folder)) if (name.startsWith(COPY)) rmSync(join(folder, name), { recursive: true });
}
