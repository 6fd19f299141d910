import { CreateTableCommand, DescribeTableCommand, waitUntilTableExists } from "@aws-sdk/client-dynamodb";
import { DynamoTable, type Timeouts } from "../../../lambdas/store/dynamo-table.js";

/** Connects with dummy credentials, so that a local run never looks for real ones, and cannot spend money. */
export function tableAt(endpoint: string, timeouts?: Timeouts): DynamoTable {
  // The package's range of SDK releases is one that supports Node 20, so the SDK's notice about later ones is noise.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const credentials = { accessKeyId: "local", secretAccessKey: "local" };
  const plain = { defaultsMode: "legacy", useFipsEndpoint: false, useDualstackEndpoint: false } as const;
  return new DynamoTable("marbles-noel", { endpoint, credentials, region: "us-east-1", ...plain }, timeouts);
}

/** Does what CloudFormation does on AWS. */
export async function ensureTable({ client, name: TableName }: DynamoTable): Promise<void> {
  const unless = (name: string) => (error: Error) => (error.name === name ? undefined : Promise.reject(error));
  if (await client.send(new DescribeTableCommand({ TableName })).catch(unless("ResourceNotFoundException"))) return;
  const create = new CreateTableCommand({
    TableName,
    BillingMode: "PAY_PER_REQUEST",
    AttributeDefinitions: ["pk", "sk"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
    KeySchema: [
      { AttributeName: "pk", KeyType: "HASH" },
      { AttributeName: "sk", KeyType: "RANGE" },
    ],
  });
  await client.send(create).catch(unless("ResourceInUseException"));
  await waitUntilTableExists({ client, minDelay: 0.01, maxDelay: 1, maxWaitTime: 30 }, { TableName });
}
