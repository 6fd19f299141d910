import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderWrittenBy } from "../../support/old-release-folder.js";
import { RELEASE_COMMITS } from "../../support/release.js";

const [destination] = process.argv.slice(2);
for (const release of Object.keys(RELEASE_COMMITS)) {
  const { data, seen } = await folderWrittenBy(release);
  cpSync(data, join(destination, release), { recursive: true });
  writeFileSync(join(destination, `${release}.json`), JSON.stringify(seen));
}
