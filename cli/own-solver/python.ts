import { spawnSync } from "node:child_process";
import { UserError } from "../terminal.js";

/** On Windows, python.org's installer may give only `py`, and `python` may be the Store's stub, which runs nothing. */
const COMMANDS = process.platform === "win32" ? ["python", "py", "python3"] : ["python3", "python", "py"];

/** It prints ASCII, so that a path with accents survives any console. */
const PROBE = "import json, sys; assert sys.version_info >= (3, 7); print(json.dumps(sys.executable))";

let found: string | undefined;

/** The path of the first Python that really runs. It throws if there is none. */
export function pythonPath(): string {
  for (const command of COMMANDS) {
    if (found) return found;
    const { status, stdout } = spawnSync(command, ["-c", PROBE], { encoding: "utf8" });
    const path = status === 0 ? /^".+"$/m.exec(stdout)?.[0] : undefined;
    found = path && JSON.parse(path);
  }
  if (found) return found;
  throw new UserError(
    `Python 3 is needed to run these solvers, and none of ${COMMANDS.join(", ")} starts it. Install it, or put it on the PATH`,
  );
}
