import {
  type AttributeValue,
  ConditionalCheckFailedException,
  DeleteItemCommand,
  DynamoDBClient,
  type DynamoDBClientConfig,
  GetItemCommand,
  PutItemCommand,
  paginateQuery,
  QueryCommand,
  type QueryCommandInput,
  UpdateItemCommand,
} from "@aws-sdk/client-dynamodb";
import { Unavailable } from "../unavailable.js";

export type Item = Record<string, AttributeValue>;

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

export interface Clause {
  readonly expression: string;
  readonly values?: Item;
}

export const IS_NEW: Clause = { expression: "attribute_not_exists(pk)" };

export const keyAttributes = ({ pk, sk }: Key): Item => ({ pk: { S: pk }, sk: { S: sk } });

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

/** DynamoDB's calls as this product makes them: consistent, conditional, bounded in time, and with its own errors. */
export class Table {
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

  /** False if the condition did not hold. */
  put(item: Item, condition: Clause): Promise<boolean> {
    const command = new PutItemCommand({
      TableName: this.name,
      Item: item,
      ConditionExpression: condition.expression,
      ExpressionAttributeValues: condition.values,
    });
    return this.conditional(this.client.send(command));
  }

  /** The item as the update leaves it, or undefined if the condition did not hold. */
  async update(key: Key, change: Clause, condition: Clause): Promise<Item | undefined> {
    const command = new UpdateItemCommand({
      TableName: this.name,
      Key: keyAttributes(key),
      UpdateExpression: change.expression,
      ConditionExpression: condition.expression,
      ExpressionAttributeValues: { ...change.values, ...condition.values },
      ReturnValues: "ALL_NEW",
    });
    const sent = this.client.send(command);
    return (await this.conditional(sent)) ? (await sent).Attributes : undefined;
  }

  async delete(key: Key): Promise<void> {
    await this.bounded(this.client.send(new DeleteItemCommand({ TableName: this.name, Key: keyAttributes(key) })));
  }

  async keysIn(pk: string): Promise<Key[]> {
    const items = await this.pages({
      KeyConditionExpression: "pk = :pk",
      ExpressionAttributeValues: { ":pk": { S: pk } },
      ProjectionExpression: "sk",
    });
    return items.map(({ sk }) => ({ pk, sk: sk.S ?? "" }));
  }

  /** Every item of a partition whose sort key begins with `prefix`. */
  query(pk: string, prefix: string): Promise<Item[]> {
    return this.pages({
      KeyConditionExpression: "pk = :pk AND begins_with(sk, :prefix)",
      ExpressionAttributeValues: { ":pk": { S: pk }, ":prefix": { S: prefix } },
    });
  }

  /** The first items of a partition, of those whose sort key comes before `sk`. */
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

  private async pages(query: Omit<QueryCommandInput, "TableName">): Promise<Item[]> {
    const items: Item[] = [];
    for await (const item of this.itemsOf(
      paginateQuery({ client: this.client }, { TableName: this.name, ...query, ConsistentRead: true }),
    ))
      items.push(item);
    return items;
  }

  /** Each page has the time limit to itself. */
  async *itemsOf(pages: AsyncIterator<{ Items?: Item[] }>): AsyncGenerator<Item> {
    for (let page = await this.bounded(pages.next()); !page.done; page = await this.bounded(pages.next()))
      yield* page.value.Items ?? [];
  }

  async conditional(write: Promise<unknown>): Promise<boolean> {
    try {
      await this.bounded(write);
      return true;
    } catch (error) {
      if (error instanceof Unavailable && error.cause instanceof ConditionalCheckFailedException) return false;
      throw error;
    }
  }

  /** A timer and not an abort signal, with which the SDK would build its middleware again for every call. */
  bounded<Output>(call: Promise<Output>): Promise<Output> {
    return new Promise((resolve, reject) => {
      const fail = (cause: unknown): void => reject(new Unavailable("store", cause));
      const timer = setTimeout(() => fail(new DOMException("No answer in time", "TimeoutError")), this.timeouts.callMs);
      call.then(resolve, fail).finally(() => clearTimeout(timer));
    });
  }
}
