import { createRequire } from "node:module";
import type { TableCall } from "./calls.js";

// dynalite's own entry is an HTTP server that any page or user could call, so this takes the parts behind it.
// They are not its public interface, which is why its version is pinned.

interface Write {
  readonly type: "put" | "del";
  readonly key: unknown;
  readonly value?: unknown;
}

/** A LevelDB, by the methods through which all its writes go. */
interface Database {
  _put(key: unknown, value: unknown): Promise<void>;
  _del(key: unknown): Promise<void>;
  _batch(writes: Write[], options: { sync: boolean }): Promise<void>;
  open(): Promise<void>;
  close(): Promise<void>;
}

type Refusal = Error & { readonly statusCode?: number; readonly body?: object };

const load = createRequire(import.meta.url);

/** A write ends only once it is on the disk. Those that come while one sync is under way share the next. */
function syncInGroups(database: Database): void {
  const writeBatch = database._batch.bind(database);
  let next: Write[] | undefined;
  let synced = Promise.resolve();
  database._batch = (writes) => {
    if (!next) {
      const group: Write[] = [];
      next = group;
      synced = synced.then(() => {
        next = undefined;
        return writeBatch(group, { sync: true });
      });
    }
    next.push(...writes);
    return synced;
  };
  database._put = (key, value) => database._batch([{ type: "put", key, value }], { sync: true });
  database._del = (key) => database._batch([{ type: "del", key }], { sync: true });
}

/** DynamoDB's operations on a folder. A call rejects only if the folder has failed, and then so does every later write. */
export async function openEmbeddedTable(folder: string): Promise<{ call: TableCall; close(): Promise<void> }> {
  const validations = load("dynalite/validations");
  const store: { db: Database } = load("dynalite/db").create({ path: folder, createTableMs: 0 });
  syncInGroups(store.db);
  await store.db.open();

  const call: TableCall = ({ operation, body }) =>
    new Promise((resolve, reject) => {
      function answer(error: Refusal | null, output?: object): void {
        if (error && !error.statusCode) reject(error);
        else resolve({ status: error?.statusCode ?? 200, body: JSON.stringify(error?.body ?? output) });
      }
      const name = validations.toLowerFirst(operation);
      const { types, custom } = load(`dynalite/validations/${name}`);
      try {
        const input = validations.checkTypes(JSON.parse(body), types);
        validations.checkValidations(input, types, custom, store);
        load(`dynalite/actions/${name}`)(store, input, answer);
      } catch (error) {
        answer(error as Refusal);
      }
    });
  return { call, close: () => store.db.close() };
}
