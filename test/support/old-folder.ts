import { mkdirSync } from "node:fs";
import { ClassicLevel } from "classic-level";
import { scratchFolder } from "./command.js";

/** A data folder as releases before 3.0 laid it out, with items in DynamoDB's JSON. */
export async function oldFolderWith(items, folder = scratchFolder()) {
  mkdirSync(folder, { recursive: true });
  const level = new ClassicLevel(folder, { valueEncoding: "json" });
  await level.put("table~marbles-noel", {});
  for (const item of items) await level.put(`item-marbles-noel~${item.pk.S}/${item.sk.S}/`, item);
  await level.close();
  return folder;
}
