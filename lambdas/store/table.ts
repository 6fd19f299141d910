import type { AttributeValue } from "@aws-sdk/client-dynamodb";

export type Item = Record<string, AttributeValue>;

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

/** What conditions and updates may name. None is a reserved word of DynamoDB's. */
type Attribute =
  | ("pk" | "sk" | "formatVersion" | "expiresAt" | "revision" | "nonce" | "deletion")
  | ("spent" | "receipt" | "beatAt" | "aliveAt" | "touchedAt" | "doneShards");

/** An attribute that is absent passes `<>`, and fails every other comparison. */
export type Test =
  | readonly [Attribute, "absent" | "present"]
  | readonly [Attribute, "=" | "<>", string | number]
  | readonly [Attribute, "<" | "<=", number];

/** It holds if all the tests of any one alternative do. */
export type Condition = readonly (readonly Test[])[];

export interface Update {
  readonly set: Partial<Record<Attribute, string | number>>;
  /** A number is added to a number, and a list to a set of numbers. */
  readonly add?: Partial<Record<Attribute, number | readonly number[]>>;
  readonly remove?: Attribute;
}

/**
 * Items by their keys. Reads are consistent, and a write is durable once it resolves. A write whose condition does
 * not hold gives false. Any call may throw `Unavailable`, and a write may then have happened or not.
 */
export interface Table {
  get(key: Key): Promise<Item | undefined>;
  put(item: Item, condition: Condition): Promise<boolean>;
  /** It makes the item if there is none. */
  update(key: Key, update: Update, condition: Condition): Promise<boolean>;
  delete(key: Key, condition?: Condition): Promise<boolean>;
  /** Every item of a partition whose sort key begins with `prefix`, in order. */
  query(pk: string, prefix: string): Promise<Item[]>;
  /** The first items of a partition, of those whose sort key comes before the key's. */
  firstBefore(key: Key, most: number): Promise<Item[]>;
  keysIn(pk: string): Promise<Key[]>;
  /** It reads the whole table, so only a local server calls it. */
  keysWhere(condition: Condition): Promise<Key[]>;
}

export const IS_ABSENT: readonly Test[] = [["pk", "absent"]];

export const keyAttributes = ({ pk, sk }: Key): Item => ({ pk: { S: pk }, sk: { S: sk } });

export const keyOfItem = ({ pk, sk }: Item): Key => ({ pk: pk.S ?? "", sk: sk.S ?? "" });

export function toAttribute(value: string | number | readonly number[]): AttributeValue {
  if (typeof value === "object") return { NS: value.map(String) };
  return typeof value === "number" ? { N: String(value) } : { S: value };
}
