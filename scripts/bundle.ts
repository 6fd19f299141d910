import { mkdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import type { BookFile } from "../core/noel/book/format.js";

type EntryPoints = BuildOptions["entryPoints"];

/** `minifySyntax` inlines constants, which bundling would otherwise turn into variables in the hottest loops. */
const FOR_NODE: BuildOptions = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minifySyntax: true,
  logLevel: "warning",
};

/** Leaves each book's pages in a file beside the bundle, which is read when that size is first played. */
const lazyBooks: Plugin = {
  name: "lazy-books",
  setup: ({ onLoad, initialOptions: { outdir = "." } }) =>
    onLoad({ filter: /noel.book.[\w-]+\.json$/ }, async ({ path }) => {
      const stored: BookFile | BookFile[] = JSON.parse(await readFile(path, "utf8"));
      await mkdir(`${outdir}/books`, { recursive: true });
      const books = await Promise.all(
        [stored].flat().map(async ({ pages, ...facts }) => {
          await writeFile(`${outdir}/books/${facts.hash}.txt`, pages);
          return `lazy(${JSON.stringify(facts)})`;
        }),
      );
      const contents = `import { readFileSync } from "node:fs";
const lazy = (book) => ({ ...book, get pages() { return readFileSync(new URL("books/" + book.hash + ".txt", import.meta.url), "utf8"); } });
export default ${Array.isArray(stored) ? `[${books}]` : books};`;
      return { contents, loader: "js" };
    }),
};

/** With as little as can be, since every byte is read at each start of a function, a command or a thread. */
const SELF_CONTAINED: BuildOptions = {
  ...FOR_NODE,
  minify: true,
  plugins: [lazyBooks],
  // The SDK's ES modules shake down to the few commands in use; its CommonJS does not.
  mainFields: ["module", "main"],
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
};

/** Readable, and with its dependencies left to npm. */
export async function bundleLibrary(outdir: string, entryPoints: EntryPoints): Promise<void> {
  await build({ ...FOR_NODE, packages: "external", entryPoints, outdir });
}

/** For `require`, which is how the Jest tests of a CDK app load a construct. */
export async function bundleCommonJs(outfile: string, entry: string): Promise<void> {
  await build({
    ...FOR_NODE,
    format: "cjs",
    splitting: false,
    packages: "external",
    entryPoints: [entry],
    outfile,
    define: { "import.meta.url": "ownUrl" },
    banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
}

/** Only packages that load files or native code of their own stay outside. */
export async function bundleCommand(outdir: string, entryPoints: EntryPoints): Promise<void> {
  await build({
    ...SELF_CONTAINED,
    external: ["@photostructure/sqlite", "classic-level", "piscina"],
    loader: { ".css": "text", ".py": "copy" },
    entryPoints,
    outdir,
  });
}

/**
 * esbuild makes a chunk for each set of lazy parts that share some code, and a cold start would open dozens of them, which costs 20 ms.
 * Once every lazy part imports the entry, all that the entry needs falls into one chunk.
 */
function oneEagerChunk(entry: string, { inputs, outputs }: Metafile): Plugin {
  const lazy = Object.values(outputs).flatMap(({ entryPoint = entry }) =>
    entryPoint !== entry && inputs[entryPoint].format === "esm" ? resolve(entryPoint) : [],
  );
  return {
    name: "one-eager-chunk",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.(ts|m?js)$/ }, async ({ path }) => {
        if (!lazy.includes(path)) return undefined;
        return {
          contents: `${await readFile(path, "utf8")}\nimport ${JSON.stringify(resolve(entry))};`,
          loader: "default",
        };
      }),
  };
}

export async function bundleLambda(outdir: string, entry: string): Promise<void> {
  const options = { ...SELF_CONTAINED, entryPoints: { index: entry }, outdir, outExtension: { ".js": ".mjs" } };
  const { metafile } = await build({ ...options, write: false, metafile: true });
  await build({ ...options, plugins: [lazyBooks, oneEagerChunk(entry, metafile)] });
}
