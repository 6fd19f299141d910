import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./command.js";

/** As `npm run synth` left it, which `npm run test:slow` runs first. */
export const TEMPLATE = JSON.parse(readFileSync(join(ROOT, "cdk.out/MarblesNoel.template.json"), "utf8"));

export const resource = (idPrefix, type) =>
  Object.entries(TEMPLATE.Resources).find(([id, { Type }]) => id.startsWith(idPrefix) && Type === type)[1].Properties;

export const grantsOf = (idPrefix) =>
  resource(idPrefix, "AWS::IAM::Policy")
    .PolicyDocument.Statement.flatMap(({ Action }) => Action)
    .sort();

/** The file and export that Lambda would load for one of the stack's functions. */
export function entryOf(idPrefix) {
  const { Code, Handler } = resource(idPrefix, "AWS::Lambda::Function");
  const [module, name] = Handler.split(".");
  return { file: join(ROOT, "cdk.out", `asset.${Code.S3Key.replace(".zip", "")}`, `${module}.mjs`), name };
}
