import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { buildKernel } from "./build-kernel.js";
import { buildWeb } from "./build-web.js";
import { bundleCommand, bundleCommonJs, bundleLambda, bundleLibrary } from "./bundle.js";

const STAMP = "dist/inputs.sha256";

const sources = ["cli", "client", "contract", "core", "examples", "infra", "lambdas", "scripts", "web"].flatMap(
  (folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
      entry.isFile() && !entry.name.includes(".generated.") ? `${entry.parentPath}/${entry.name}` : [],
    ),
);
const inputs = [...sources.sort(), "package.json", "tsconfig.json", "node_modules/.package-lock.json"]
  .filter(existsSync)
  .reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash("sha256"))
  .digest("hex");

// Every script asks for a build, and only the first after a change pays for one.
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== inputs) {
  await rm(STAMP, { force: true });
  // dist/types is left to tsc, which is slow, and which only packing needs.
  await Promise.all(
    ["core", "cli", "infra", "lambda", "book"].map((folder) => rm(`dist/${folder}`, { recursive: true, force: true })),
  );
  await buildKernel();
  await Promise.all([
    buildWeb("dist/lambda/api/web"),
    bundleLambda("dist/lambda/api", "lambdas/handlers/api.ts"),
    bundleLambda("dist/lambda/worker", "lambdas/handlers/worker.ts"),
    bundleLibrary("dist/core", ["core/index.ts"]),
    bundleLibrary("dist/infra", ["infra/index.ts", "infra/app.ts"]),
    bundleCommonJs("dist/infra/index.cjs", "infra/index.ts"),
    bundleLibrary("dist/book", ["scripts/book/main.ts", "scripts/book/worker.ts"]),
    bundleCommand("dist/cli", {
      main: "cli/main.ts",
      "bench-thread": "cli/bench/thread.ts",
      "module-host": "cli/own-solver/hosts/module-host.ts",
      "module-watchdog": "cli/own-solver/hosts/module-watchdog.ts",
      "python-host": "cli/own-solver/hosts/python-host.py",
      noel_chance: "cli/own-solver/hosts/noel_chance.py",
      noel_report: "cli/own-solver/hosts/noel_report.py",
      noel_watchdog: "cli/own-solver/hosts/noel_watchdog.py",
      "server-thread": "cli/serve/threads/server-thread.ts",
    }),
  ]);
  writeFileSync(STAMP, inputs);
}
