import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import type { Key } from "../../../lambdas/store/table.js";
import { APPLICATION_ID } from "./database-files.js";

/** The primary result codes that are told apart. */
export const SQLITE = { BUSY: 5, CORRUPT: 11, NOTADB: 26 };

export const sqliteCodeOf = (error: unknown): number => Number(Object(error).errcode) & 0xff;

/**
 * The one connection to `games.db`, which locks out every other. It uses only what `node:sqlite` also has.
 *
 * The file is attached to a connection in memory, as `games`, because detaching closes it at once. Closing a connection
 * leaves its file open until every statement has been collected, and Windows cannot move or delete an open file.
 */
export class Database {
  private readonly connection: DatabaseSyncInstance = new DatabaseSync(":memory:");
  private readonly statements = new Map<string, StatementSyncInstance>();

  /** It only locks and checks the file, so that one which is then refused stays as it was. */
  constructor(path: string) {
    // The last two keep a deleted game's secrets and names out of the file, and out of any temporary one.
    this.connection.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY");
    this.connection.prepare("ATTACH ? AS games").run(path);
    try {
      // A commit is durable only with FULL, and on macOS only with fullfsync too.
      this.pragma("synchronous = FULL");
      this.pragma("fullfsync = ON");
      this.connection.exec("BEGIN EXCLUSIVE; ROLLBACK");
      const verdict = String(this.pragma("integrity_check(1)"));
      if (verdict !== "ok") throw Object.assign(new Error(verdict.split("\n").at(-1)), { errcode: SQLITE.CORRUPT });
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Makes the table if there is none, and brings a database of release 3.0.0 to today's settings. */
  setUp(): void {
    // A rollback journal is empty between commits, so the file alone is the whole truth. This folds in any write-ahead log.
    this.pragma("journal_mode = TRUNCATE");
    this.pragma("auto_vacuum = FULL");
    if (this.pragma("application_id") === 0)
      this.transaction(() => {
        this.pragma(`application_id = ${APPLICATION_ID}`);
        this.connection.exec(
          "CREATE TABLE games.items (pk TEXT NOT NULL, sk TEXT NOT NULL, item TEXT NOT NULL, PRIMARY KEY (pk, sk))",
        );
      });
    // A file that was made without auto_vacuum starts to give space back only once it has been rebuilt.
    if (this.pragma("auto_vacuum") === 0) this.connection.exec("VACUUM games");
  }

  pragma(text: string): unknown {
    const [row] = this.connection.prepare(`PRAGMA games.${text}`).all();
    return Object.values(row ?? {})[0];
  }

  statement(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  store({ pk, sk }: Key, json: string): void {
    const upsert = this.statement("INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET item = excluded.item");
    upsert.run(pk, sk, json);
  }

  transaction<Result>(work: () => Result): Result {
    try {
      this.connection.exec("BEGIN");
      const result = work();
      this.connection.exec("COMMIT");
      return result;
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (this.connection.isTransaction) this.connection.exec("ROLLBACK");
    }
  }

  close(): void {
    this.connection.exec("DETACH games");
    this.connection.close();
  }
}
