import { closeSync, openSync, readSync } from "node:fs";
import Sqlite from "libsql";
import type { Key } from "../../../lambdas/store/table.js";

/** "NOEL", which SQLite keeps at byte 68 of the file. */
const APPLICATION_ID = 0x4e4f454c;

/** It only reads, since opening somebody else's database could write beside it. An empty file is a first start's. */
export function isOurDatabase(path: string): boolean {
  const [file, header] = [openSync(path, "r"), Buffer.alloc(72)];
  const length = readSync(file, header);
  closeSync(file);
  return length === 0 || header.readUInt32BE(68) === APPLICATION_ID;
}

/** The one connection to `games.db`, which locks out every other. It uses only what `node:sqlite` also has. */
export class Database {
  private readonly connection: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(path: string) {
    this.connection = new Sqlite(path);
    // A commit is durable only with FULL, and on macOS only with fullfsync too.
    this.connection.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    // So that a deleted game's secrets and names do not stay in the file.
    this.connection.exec("PRAGMA secure_delete = ON; BEGIN EXCLUSIVE; COMMIT");
    const verdict = String(this.pragma("integrity_check(1)"));
    if (verdict !== "ok") throw Object.assign(new Error(verdict.split("\n").at(-1)), { code: "SQLITE_CORRUPT" });
    if (this.pragma("application_id") === 0)
      this.connection.exec(`BEGIN; PRAGMA application_id = ${APPLICATION_ID};
        CREATE TABLE items (pk TEXT NOT NULL, sk TEXT NOT NULL, item TEXT NOT NULL, PRIMARY KEY (pk, sk)); COMMIT`);
  }

  pragma(text: string): unknown {
    const [row] = this.connection.prepare(`PRAGMA ${text}`).all();
    return Object.values(row ?? {})[0];
  }

  statement(sql: string): Sqlite.Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  store({ pk, sk }: Key, json: string): void {
    this.statement("INSERT INTO items VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET item = excluded.item").run(
      pk,
      sk,
      json,
    );
  }

  transaction<Result>(work: () => Result): Result {
    try {
      this.connection.exec("BEGIN");
      const result = work();
      this.connection.exec("COMMIT");
      return result;
    } finally {
      // After some failures, such as a full disk, SQLite has rolled back already.
      if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
    }
  }

  /** libsql keeps the file open until its statements are collected, so the log is folded in and removed first. */
  close(): void {
    this.pragma("journal_mode = DELETE");
    this.pragma("locking_mode = NORMAL");
    this.pragma("user_version");
    this.connection.close();
  }
}
