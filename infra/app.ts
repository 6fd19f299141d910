import { Annotations, App, CfnOutput, Stack, Validations } from "aws-cdk-lib";
import { Certificate } from "aws-cdk-lib/aws-certificatemanager";
import { AwsSolutionsChecks } from "cdk-nag";
import { closest, distance } from "fastest-levenshtein";
import { MarblesNoel } from "./marbles-noel.js";

const app = new App();
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));

/** Given as `-c name=value`, or in cdk.json. */
const SETTINGS = [
  "stackName",
  "requestsPerSecond",
  "workerConcurrency",
  "memorySize",
  "callerAllowance",
  "totalAllowance",
  "publicUrl",
  "domainName",
  "certificateArn",
  "alarmEmail",
] as const;
type Setting = (typeof SETTINGS)[number];

const setting = (name: Setting): string | undefined => app.node.tryGetContext(name);
const numberSetting = (name: Setting): number | undefined =>
  setting(name) === undefined ? undefined : Number(setting(name));

/** CDK accepts any context key, so a typo would be ignored. Its own keys have a dash or a colon, and ours have neither. */
function warningFor(name: string): string | undefined {
  const meant = closest(name, SETTINGS);
  if (meant === name) return undefined;
  if (distance(name.toLowerCase(), meant.toLowerCase()) <= 3)
    return `The setting ${name} is ignored. Did you mean ${meant}?`;
  return /^\w+$/.test(name) ? `The setting ${name} is ignored. The settings are ${SETTINGS.join(", ")}.` : undefined;
}

// The name is not the construct's id, which must stay as it is for the logical ids to do so.
const stack = new Stack(app, "MarblesNoel", {
  stackName: setting("stackName"),
  description: "Marbles & Noel: two games behind one HTTP API",
});
for (const name of Object.keys(app.node.getAllContext())) {
  const warning = warningFor(name);
  if (warning) Annotations.of(stack).addWarningV2(`marbles-noel:${name}`, warning);
}
const domainName = setting("domainName");
const certificateArn = setting("certificateArn");
if (!domainName !== !certificateArn) throw new Error("domainName and certificateArn go together");
const product = new MarblesNoel(stack, "Games", {
  requestsPerSecond: numberSetting("requestsPerSecond"),
  workerConcurrency: numberSetting("workerConcurrency"),
  memorySize: numberSetting("memorySize"),
  callerAllowance: numberSetting("callerAllowance"),
  totalAllowance: numberSetting("totalAllowance"),
  publicUrl: setting("publicUrl"),
  domain:
    domainName && certificateArn
      ? { domainName, certificate: Certificate.fromCertificateArn(stack, "Certificate", certificateArn) }
      : undefined,
  alarmEmail: setting("alarmEmail"),
});

new CfnOutput(stack, "Url", { value: product.url });
if (product.domainName) new CfnOutput(stack, "DomainTarget", { value: product.domainName.regionalDomainName });
new CfnOutput(stack, "TableName", { value: product.table.tableName });
new CfnOutput(stack, "OperatorKeyArn", { value: product.operatorKey.secretArn });
new CfnOutput(stack, "AlarmTopicArn", { value: product.alarmTopic.topicArn });
