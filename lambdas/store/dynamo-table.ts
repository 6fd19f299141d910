import {
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  paginateQuery,
  paginateScan,
  QueryCommand,
  type QueryCommandInput,
  UpdateItemCommand,
} from "@aws-sdk/client-dynamodb";
import { Unavailable } from "../unavailable.js";
import type { Condition, Item, Key, Table, Test, Update } from "./table.js";
import { keyAttributes, keyOfItem, toAttribute } from "./table.js";

export interface Timeouts {
  readonly attemptMs: number;
  readonly callMs: number;
}

// A hung attempt is retried, but the call as a whole gives up in time for a 503 within 5 s.
export const TIMEOUTS: Timeouts = { attemptMs: 1400, callMs: 4400 };

/** Only an attempt that can end in its call's time may begin, so nothing is sent for a call that has given up. */
function refuseLateAttempts({ middlewareStack }: DynamoDBClient, { attemptMs, callMs }: Timeouts): void {
  const lastStart = new WeakMap<object, number>();
  middlewareStack.add(
    (next) => (call) => {
      lastStart.set(call.input, performance.now() + callMs - attemptMs);
      return next(call);
    },
    { step: "initialize" },
  );
  // This step comes after the SDK's retries, and so runs for each attempt.
  middlewareStack.add(
    (next) => async (call) => {
      if (performance.now() > (lastStart.get(call.input) ?? Infinity))
        throw new RangeError("Too late for another attempt");
      return next(call);
    },
    { step: "deserialize" },
  );
}

/** A condition, and any update, in the words of a request. */
function expressionsOf(
  condition: Condition,
  update?: Update,
): { ConditionExpression: string; UpdateExpression?: string; ExpressionAttributeValues?: Item } {
  const values: Item = {};
  let count = 0;
  function placeholder(value: Parameters<typeof toAttribute>[0]): string {
    values[`:${++count}`] = toAttribute(value);
    return `:${count}`;
  }
  function wordTest([name, test, value]: Test): string {
    if (value !== undefined) return `${name} ${test} ${placeholder(value)}`;
    return `${test === "absent" ? "attribute_not_exists" : "attribute_exists"}(${name})`;
  }
  function wordUpdate({ set, add = {}, remove }: Update): string {
    const sets = Object.entries(set).map(([name, value]) => `${name} = ${placeholder(value)}`);
    const adds = Object.entries(add).map(([name, value]) => `${name} ${placeholder(value)}`);
    return `SET ${sets}${adds.length > 0 ? ` ADD ${adds}` : ""}${remove ? ` REMOVE ${remove}` : ""}`;
  }
  return {
    ConditionExpression: condition.map((tests) => tests.map(wordTest).join(" AND ")).join(" OR "),
    UpdateExpression: update && wordUpdate(update),
    ExpressionAttributeValues: count > 0 ? values : undefined,
  };
}

/** The table in DynamoDB, with each call bounded in time. */
export class DynamoTable implements Table {
  readonly client: DynamoDBClient;

  constructor(
    readonly name: string,
    config: DynamoDBClientConfig = {},
    private readonly timeouts = TIMEOUTS,
  ) {
    const requestHandler = { requestTimeout: timeouts.attemptMs, throwOnRequestTimeout: true };
    this.client = new DynamoDBClient({ requestHandler, maxAttempts: 3, cacheMiddleware: true, ...config });
    refuseLateAttempts(this.client, timeouts);
  }

  async get(key: Key): Promise<Item | undefined> {
    const command = new GetItemCommand({ TableName: this.name, Key: keyAttributes(key), ConsistentRead: true });
    return (await this.bounded(this.client.send(command))).Item;
  }

  put(item: Item, condition: Condition): Promise<boolean> {
    const command = new PutItemCommand({ TableName: this.name, Item: item, ...expressionsOf(condition) });
    return this.conditional(this.client.send(command));
  }

  update(key: Key, update: Update, condition: Condition): Promise<boolean> {
    const input = { TableName: this.name, Key: keyAttributes(key), ...expressionsOf(condition, update) };
    return this.conditional(this.client.send(new UpdateItemCommand({ ...input, ReturnValues: "ALL_NEW" })));
  }

  delete(key: Key, condition?: Condition): Promise<boolean> {
    const input = { TableName: this.name, Key: keyAttributes(key), ...(condition && expressionsOf(condition)) };
    return this.conditional(this.client.send(new DeleteItemCommand(input)));
  }

  async keysIn(pk: string): Promise<Key[]> {
    const partition = { KeyConditionExpression: "pk = :pk", ExpressionAttributeValues: { ":pk": { S: pk } } };
    return (await this.pages({ ...partition, ProjectionExpression: "pk, sk" })).map(keyOfItem);
  }

  async keysWhere(condition: Condition): Promise<Key[]> {
    const { ConditionExpression: FilterExpression, ExpressionAttributeValues } = expressionsOf(condition);
    const scan = { FilterExpression, ExpressionAttributeValues, ProjectionExpression: "pk, sk", ConsistentRead: true };
    const pages = paginateScan({ client: this.client, pageSize: 1000 }, { TableName: this.name, ...scan });
    return (await this.itemsOf(pages)).map(keyOfItem);
  }
  query(pk: string, prefix: string): Promise<Item[]> {
    return this.pages({
      KeyConditionExpression: "pk = :pk AND begins_with(sk, :prefix)",
      ExpressionAttributeValues: { ":pk": { S: pk }, ":prefix": { S: prefix } },
    });
  }

  async firstBefore({ pk, sk }: Key, most: number): Promise<Item[]> {
    const command = new QueryCommand({
      TableName: this.name,
      KeyConditionExpression: "pk = :pk AND sk < :sk",
      ExpressionAttributeValues: { ":pk": { S: pk }, ":sk": { S: sk } },
      ConsistentRead: true,
      Limit: most,
    });
    return (await this.bounded(this.client.send(command))).Items ?? [];
  }

  private pages(query: Omit<QueryCommandInput, "TableName">): Promise<Item[]> {
    return this.itemsOf(
      paginateQuery({ client: this.client }, { TableName: this.name, ...query, ConsistentRead: true }),
    );
  }

  /** Each page has the time limit to itself. */
  private async itemsOf(pages: AsyncIterator<{ Items?: Item[] }>): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = await this.bounded(pages.next()); !page.done; page = await this.bounded(pages.next()))
      items.push(...(page.value.Items ?? []));
    return items;
  }

  private async conditional(write: Promise<unknown>): Promise<boolean> {
    try {
      await this.bounded(write);
      return true;
    } catch (error) {
      if (error instanceof Unavailable && error.cause instanceof ConditionalCheckFailedException) return false;
      throw error;
    }
  }

  /** A timer and not an abort signal, with which the SDK would build its middleware again for every call. */
  private bounded<Output>(call: Promise<Output>): Promise<Output> {
    return new Promise((resolve, reject) => {
      const fail = (cause: unknown): void => reject(new Unavailable("store", cause));
      const timer = setTimeout(() => fail(new DOMException("No answer in time", "TimeoutError")), this.timeouts.callMs);
      call.then(resolve, fail).finally(() => clearTimeout(timer));
    });
  }
}
