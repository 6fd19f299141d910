import { setTimeout as sleep } from "node:timers/promises";
import {
  CreateTableCommand,
  DeleteItemCommand,
  DescribeTableCommand,
  paginateScan,
  ResourceInUseException,
  ResourceNotFoundException,
} from "@aws-sdk/client-dynamodb";
import { FORMAT_VERSION, numberAttribute } from "./format.js";

import type { Clause, Item, Table } from "./table.js";

// What CloudFormation, TTL and SQS do on AWS, for a server that has none of them. The Lambdas never call these.

const CREATION_POLLS = 300;

async function tableStatus({ client, name }: Table): Promise<string | undefined> {
  try {
    return (await client.send(new DescribeTableCommand({ TableName: name }))).Table?.TableStatus;
  } catch (error) {
    if (error instanceof ResourceNotFoundException) return undefined;
    throw error;
  }
}

export async function ensureTable(table: Table): Promise<void> {
  if ((await tableStatus(table)) === undefined) {
    const create = new CreateTableCommand({
      TableName: table.name,
      BillingMode: "PAY_PER_REQUEST",
      AttributeDefinitions: ["pk", "sk"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
      KeySchema: [
        { AttributeName: "pk", KeyType: "HASH" },
        { AttributeName: "sk", KeyType: "RANGE" },
      ],
    });
    await table.client.send(create).catch((error: unknown) => {
      if (!(error instanceof ResourceInUseException)) throw error;
    });
  }
  for (let poll = 0; poll < CREATION_POLLS && (await tableStatus(table)) === "CREATING"; poll++)
    await sleep(Math.min(poll, 10) * 10);
}

const scanKeys = (table: Table, { expression, values }: Clause): AsyncGenerator<Item> =>
  table.itemsOf(
    paginateScan(
      { client: table.client, pageSize: 1000 },
      {
        TableName: table.name,
        ProjectionExpression: "pk, sk",
        FilterExpression: expression,
        ExpressionAttributeValues: values,
        ConsistentRead: true,
      },
    ),
  );

/** Returns how many items it removed. */
export async function removeExpired(table: Table, now: number): Promise<number> {
  const expression = "expiresAt <= :now AND formatVersion <= :format";
  const values = { ":now": numberAttribute(Math.floor(now / 1000)), ":format": numberAttribute(FORMAT_VERSION) };
  let removed = 0;
  for await (const Key of scanKeys(table, { expression, values })) {
    const command = new DeleteItemCommand({
      TableName: table.name,
      Key,
      ConditionExpression: expression,
      ExpressionAttributeValues: values,
    });
    if (await table.conditional(table.client.send(command))) removed++;
  }
  return removed;
}

/** The partition keys of the items with this sort key that have been written only once. */
export async function keysWrittenOnce(table: Table, sk: string): Promise<string[]> {
  const expression = "sk = :sk AND revision = :first AND formatVersion <= :format";
  const values = { ":sk": { S: sk }, ":first": numberAttribute(1), ":format": numberAttribute(FORMAT_VERSION) };
  const keys: string[] = [];
  for await (const { pk } of scanKeys(table, { expression, values })) keys.push(pk.S ?? "");
  return keys;
}
