import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../../terminal.js";

export const KEY_FILE = "operator-key";

/** The key that the folder holds, which is made the first time. */
export function operatorKeyIn(folder: string): string {
  const path = join(folder, KEY_FILE);
  const kept = existsSync(path) ? legacyHookDecode(readFileSync(path)).trim() : "";
  if (/[^ -~]/.test(kept)) throw new UserError(`${path} must hold one line of ASCII. Delete it to have a new key made`);
  if (kept) return kept;
  const key = randomBytes(20).toString("hex");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, `${key}\n`, { mode: 0o600, flush: true });
  return key;
}
