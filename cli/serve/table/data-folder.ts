import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reasonOf, UserError } from "../../terminal.js";
import { TABLE_NAME } from "../wiring.js";
import { isWholeTable, liveFiles, readRecords } from "./leveldb-files.js";
import { KEY_FILE } from "./privacy.js";

/** What a file system or a version control system leaves in an empty folder. */
const HARMLESS = /^(lost\+found|\.DS_Store|\.git(keep|ignore)|Thumbs\.db|desktop\.ini)$/;
/** What LevelDB writes before its first `CURRENT`, should it be killed just then. */
const FIRST_FILES = /^(LOCK|LOG|LOG\.old|MANIFEST-000001|000001\.dbtmp)$/;
/** LevelDB takes every such file for its own, and deletes those that it has no use for. */
const NUMBERED = /^(\d+)\.(log|ldb|sst|dbtmp)$/;

/** A log that a kill cut short looks like one that a copy did. So a clean stop notes each log's size here. */
const STOPPED = "STOPPED";

const RESTORE = "Restore it from a whole backup, or choose another with --data";
const NOT_OURS = "is not empty, and is not a Marbles & Noël data folder. Choose a new or empty one with --data";

const fileName = (number: number, ending: string): string => `${String(number).padStart(6, "0")}.${ending}`;

/** Why the folder must not be opened, or else the logs that are damaged. It only reads. */
function inspect(folder: string): { fault: string } | { damaged: { name: string; at: number }[] } {
  const names = readdirSync(folder).filter((name) => !HARMLESS.test(name) && name !== KEY_FILE);
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  if (names.length === 0 || (names.includes("LOCK") && names.every((name) => FIRST_FILES.test(name))))
    return { damaged: [] };
  if (!names.includes("CURRENT")) {
    const looksOurs = names.some((name) => /^MANIFEST-\d+$|^\d+\.ldb$/.test(name));
    return { fault: looksOurs ? `lacks its file CURRENT, as a half-made copy would. ${RESTORE}` : NOT_OURS };
  }

  const manifest = /^(MANIFEST-\d+)\n$/.exec(read("CURRENT").toString())?.[1];
  if (!manifest) return { fault: `has a file CURRENT that is damaged, or is not ours. ${RESTORE}` };
  if (!names.includes(manifest)) return { fault: `lacks its file ${manifest}, as a half-made copy would. ${RESTORE}` };
  const edits = readRecords(read(manifest));
  if (edits.damagedAt !== undefined || edits.records.length === 0)
    return { fault: `has a damaged ${manifest}. ${RESTORE}` };

  const { log, tables } = liveFiles(edits.records);
  const needed = [
    ...[...tables].map(([number, size]) => ({ name: fileName(number, "ldb"), size })),
    ...(log > 0 ? [{ name: fileName(log, "log"), size: 0 }] : []),
  ];
  const lacking = needed.find(({ name, size }) => !names.includes(name) || statSync(join(folder, name)).size < size);
  if (lacking) return { fault: `lacks all or part of its file ${lacking.name}, as a half-made copy would. ${RESTORE}` };

  const spoilt = needed.find(({ name }) => name.endsWith(".ldb") && !isWholeTable(read(name)));
  if (spoilt) return { fault: `has a damaged ${spoilt.name}. ${RESTORE}` };

  const logs = names.filter((name) => NUMBERED.exec(name)?.[2] === "log").map((name) => ({ name, bytes: read(name) }));
  const contents = [...edits.records, ...logs.map(({ bytes }) => bytes)];
  const isBlank = tables.size === 0 && logs.every(({ bytes }) => bytes.length === 0);
  if (!isBlank && !contents.some((bytes) => bytes.includes(TABLE_NAME))) return { fault: NOT_OURS };

  // Files are numbered in turn, so one far beyond the live log, such as a date, is somebody else's.
  const stranger = names.find((name) => Number(NUMBERED.exec(name)?.[1]) > log + 10_000);
  if (stranger)
    return { fault: `holds ${stranger}, which is not ours but which the table would delete. Move that file out` };
  const sizes = names.includes(STOPPED) ? read(STOPPED).toString() : "";
  const cutAt = (name: string, { length }: Buffer): number | undefined =>
    length < Number(new RegExp(`^${name} (\\d+)`, "m").exec(sizes)?.[1]) ? length : undefined;
  return {
    damaged: logs.flatMap(({ name, bytes }) =>
      [readRecords(bytes).damagedAt ?? cutAt(name, bytes) ?? []].flat().map((at) => ({ name, at })),
    ),
  };
}

/** Once the table has closed. A log only ever grows, and its name is never used again, so an old note does no harm. */
export function noteCleanStop(folder: string): void {
  const logs = readdirSync(folder).filter((name) => NUMBERED.exec(name)?.[2] === "log");
  writeFileSync(join(folder, STOPPED), logs.map((name) => `${name} ${statSync(join(folder, name)).size}\n`).join(""));
}

/** When a server last wrote to the folder, if one has. */
export function lastWriteTo(folder: string): number | undefined {
  const written = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => name === STOPPED || NUMBERED.test(name),
  );
  return written.length > 0
    ? Math.floor(Math.max(...written.map((name) => statSync(join(folder, name)).mtimeMs)))
    : undefined;
}

/** Throws unless the folder is new, empty, or whole and ours. With `salvage`, a damaged log is copied aside instead. */
export function checkDataFolder(folder: string, salvage = false): void {
  if (!existsSync(folder)) return;
  let found: ReturnType<typeof inspect>;
  try {
    found = inspect(folder);
  } catch (error) {
    throw new UserError(`the data folder ${folder} cannot be opened: ${reasonOf(error)}`);
  }
  const refusal = (fault: string): UserError =>
    new UserError(`the data folder ${folder} ${fault}. Nothing in it was changed`);
  if ("fault" in found) throw refusal(found.fault);
  for (const { name, at } of found.damaged) {
    if (!salvage)
      throw refusal(
        `has a damaged ${name}, near byte ${at}, and opening it would lose games. Restore a backup, or start with --salvage to keep what can be read`,
      );
    const copy = `${name}.damaged-${Date.now()}`;
    copyFileSync(join(folder, name), join(folder, copy));
    console.error(`warning: ${name} is damaged, so some games or moves are lost. The file is kept as ${copy}.`);
  }
}
