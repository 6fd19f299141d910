import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";

// Typed, since bench/ uses it too.

export const RELEASE_COMMITS = {
  "1.0.0": "0c88ce9",
  "1.1.0": "84eb190",
  "1.2.0": "7cb9c04",
  "2.0.0": "27bc4a2",
  "3.0.0": "ee23ba0",
};

/** Builds an earlier release from git's history, once, and gives the path of its command. */
export function builtRelease(release: keyof typeof RELEASE_COMMITS): string {
  const folder = resolve(".releases", release);
  if (!existsSync(`${folder}/dist/types`)) {
    mkdirSync(folder, { recursive: true });
    execSync(`git archive ${RELEASE_COMMITS[release]} | tar -x -C "${folder}"`);
    execSync("npm ci --prefer-offline --silent", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  }
  return `${folder}/dist/cli/main.js`;
}
