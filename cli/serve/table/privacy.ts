import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { reasonOf, UserError } from "../../terminal.js";

export const KEY_FILE = "operator-key";

/** The folder holds every game's secret. Only its owner may read it, or whatever this process puts in it from now on. */
export function keepPrivate(folder: string): void {
  process.umask(0o077);
  try {
    mkdirSync(folder, { recursive: true });
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    for (const path of [folder, ...files.map(({ name }) => join(folder, name))]) {
      const { mode } = statSync(path);
      if (mode & 0o077) chmodSync(path, mode & 0o700);
    }
  } catch (error) {
    throw new UserError(
      `the data folder ${folder} cannot be made private: ${reasonOf(error)}. Choose one that you own with --data`,
    );
  }
}

/** The key that the folder holds, which is made the first time. */
export function operatorKeyIn(folder: string): string {
  const path = join(folder, KEY_FILE);
  if (!existsSync(folder)) keepPrivate(folder);
  const kept = existsSync(path) ? legacyHookDecode(readFileSync(path)).trim() : "";
  if (/[^ -~]/.test(kept)) throw new UserError(`${path} must hold one line of ASCII. Delete it to have a new key made`);
  if (kept) return kept;
  const key = randomBytes(20).toString("hex");
  writeFileSync(path, `${key}\n`, { mode: 0o600, flush: true });
  return key;
}
