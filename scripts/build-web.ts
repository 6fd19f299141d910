import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { build } from "esbuild";
import type { Manifest } from "../lambdas/site/assets.js";

const SWAGGER = "node_modules/swagger-ui-dist";
const SMALL_BYTES = 300_000;

/** Writes the page's files under names that carry their hash, with compressed copies and a manifest. */
export async function buildWeb(outdir: string): Promise<void> {
  const shared = { outdir, entryNames: "[name]-[hash]", write: false, logLevel: "warning" } as const;
  const builds = await Promise.all([
    build({
      ...shared,
      entryPoints: ["web/main.tsx", "web/docs/docs.ts", "web/push/service-worker.ts"],
      bundle: true,
      splitting: true,
      chunkNames: "[name]-[hash]",
      minify: true,
      format: "esm",
      target: ["es2022", "safari16"],
      charset: "utf8",
    }),
    build({
      ...shared,
      entryPoints: [
        "web/images/icon.svg",
        "web/images/icon-192.png",
        "web/images/icon-512.png",
        "web/images/preview.png",
        "examples/solver.py",
        "examples/solver.fr.py",
        `${SWAGGER}/swagger-ui-bundle.js`,
        `${SWAGGER}/swagger-ui.css`,
      ],
      loader: { ".svg": "copy", ".png": "copy", ".js": "copy", ".css": "copy", ".py": "copy" },
    }),
  ]);
  const manifest: Manifest = { names: {}, compressed: [] };
  await mkdir(outdir, { recursive: true });
  for (const { path, contents } of builds.flatMap(({ outputFiles }) => outputFiles)) {
    const name = basename(path);
    manifest.names[name.replace(/-[A-Z\d]{8}\./, ".")] = name;
    await writeFile(path, contents);
    if (name.endsWith(".png")) continue;
    // Brotli's best takes seconds on Swagger UI, for little gain.
    const quality = contents.length < SMALL_BYTES ? constants.BROTLI_MAX_QUALITY : 6;
    await writeFile(
      `${path}.br`,
      brotliCompressSync(contents, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } }),
    );
    await writeFile(`${path}.gz`, gzipSync(contents, { level: constants.Z_BEST_COMPRESSION }));
    manifest.compressed.push(name);
  }
  await writeFile(join(outdir, "manifest.json"), JSON.stringify(manifest));
}
