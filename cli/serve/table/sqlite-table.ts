import { setImmediate as nextTurn } from "node:timers/promises";
import type { Condition, Item, Key, Table, Update } from "../../../lambdas/store/table.js";
import { keyAttributes, keyOfItem } from "../../../lambdas/store/table.js";
import { Unavailable } from "../../../lambdas/unavailable.js";
import type { Database } from "./database.js";
import { holds, updated } from "./evaluate.js";

/** A scan lets requests in after this many rows. */
const SCANNED_AT_ONCE = 200;
/** A group of this many writes waits for no more. */
const LARGE_GROUP = 64;

/** A row holds its item as DynamoDB's JSON, in which bytes are base64. */
const encode = (item: Item): string =>
  JSON.stringify(item, (name, value) => (name === "B" ? Buffer.from(value).toString("base64") : value));

const decode = (json: string): Item => withBytes(JSON.parse(json));

function withBytes(item: Item): Item {
  for (const value of Object.values(item)) {
    if (value.B !== undefined) value.B = Buffer.from(String(value.B), "base64");
    if (value.M) withBytes(value.M);
  }
  return item;
}

const unavailable = (cause: unknown): Promise<never> => Promise.reject(new Unavailable("store", cause));

/** Gives the requests that have already arrived the time to add their writes. */
async function untilNoneJoins(writes: readonly unknown[]): Promise<void> {
  let before: number;
  do {
    before = writes.length;
    await nextTurn();
  } while (writes.length > before && writes.length < LARGE_GROUP);
}

/** The table in SQLite. Writes that come together share a transaction, and so its syncs of the disk. */
export class SqliteTable implements Table {
  private group?: { readonly writes: (() => boolean)[]; readonly outcomes: Promise<boolean[]> };

  constructor(private readonly database: Database) {}

  get = (key: Key): Promise<Item | undefined> => this.read(() => this.itemAt(key));

  put = (item: Item, condition: Condition): Promise<boolean> => this.write(keyOfItem(item), condition, () => item);

  update = (key: Key, update: Update, condition: Condition): Promise<boolean> =>
    this.write(key, condition, (before) => updated(before ?? keyAttributes(key), update));

  delete = (key: Key, condition?: Condition): Promise<boolean> => this.write(key, condition, () => undefined);

  query = (pk: string, prefix: string): Promise<Item[]> =>
    this.select("pk = ? AND sk >= ? AND sk < ? ORDER BY sk", pk, prefix, `${prefix}\u{10ffff}`);

  firstBefore = ({ pk, sk }: Key, most: number): Promise<Item[]> =>
    this.select("pk = ? AND sk < ? ORDER BY sk LIMIT ?", pk, sk, most);

  keysIn = async (pk: string): Promise<Key[]> => (await this.query(pk, "")).map(keyOfItem);

  async keysWhere(condition: Condition): Promise<Key[]> {
    const keys: Key[] = [];
    for (let last: Key = { pk: "", sk: "" }; ; await nextTurn()) {
      const items = await this.select("(pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?", last.pk, last.sk, SCANNED_AT_ONCE);
      keys.push(...items.filter((item) => holds(condition, item)).map(keyOfItem));
      if (items.length < SCANNED_AT_ONCE) return keys;
      last = keyOfItem(items[items.length - 1]);
    }
  }

  private itemAt({ pk, sk }: Key): Item | undefined {
    const row = this.database.statement("SELECT item FROM items WHERE pk = ? AND sk = ?").get(pk, sk);
    return row ? decode((row as { item: string }).item) : undefined;
  }

  private select(where: string, ...values: (string | number)[]): Promise<Item[]> {
    const rows = (): unknown[] => this.database.statement(`SELECT item FROM items WHERE ${where}`).all(...values);
    return this.read(() => rows().map((row) => decode((row as { item: string }).item)));
  }

  private read<Result>(work: () => Result): Promise<Result> {
    return Promise.resolve().then(work).catch(unavailable);
  }

  /** A group is decided and committed in one go, so no read sees what is not yet on the disk. */
  private async write(
    key: Key,
    condition: Condition | undefined,
    change: (before?: Item) => Item | undefined,
  ): Promise<boolean> {
    this.group ??= this.newGroup();
    const { writes, outcomes } = this.group;
    const place = writes.length;
    writes.push(() => {
      const before = this.itemAt(key);
      if (condition && !holds(condition, before)) return false;
      const after = change(before);
      if (after) this.database.store(key, encode(after));
      else this.database.statement("DELETE FROM items WHERE pk = ? AND sk = ?").run(key.pk, key.sk);
      return true;
    });
    return (await outcomes)[place];
  }

  private newGroup(): NonNullable<SqliteTable["group"]> {
    const writes: (() => boolean)[] = [];
    const commit = (): boolean[] => {
      this.group = undefined;
      return this.database.transaction(() => writes.map((write) => write()));
    };
    return { writes, outcomes: untilNoneJoins(writes).then(commit).catch(unavailable) };
  }
}
