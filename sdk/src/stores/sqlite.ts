import type { TraceRecord } from "../core/records.ts";
import { type Parameter, rowOf, SCHEMA, SqlStore } from "./sql-store.ts";
import type { TraceStore } from "./trace-store.ts";

interface Statement {
  run(...parameters: Parameter[]): unknown;
  all(...parameters: Parameter[]): unknown[];
}

/** A `DatabaseSync` of `node:sqlite`, or a better-sqlite3 database. */
export interface SqliteDatabase {
  exec(statements: string): unknown;
  prepare(statement: string): Statement;
}

/** Writes each trace as it ends, to the table `tracepilot_traces`, which it creates. */
export class SqliteStore extends SqlStore implements TraceStore {
  readonly #database: SqliteDatabase;
  readonly #insert: Statement;

  constructor(database: SqliteDatabase) {
    super();
    database.exec(SCHEMA);
    this.#database = database;
    this.#insert = database.prepare(
      "insert into tracepilot_traces values (?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
    );
  }

  export(trace: TraceRecord): void {
    this.#insert.run(...rowOf(trace));
  }

  protected async select(statement: string, parameters: Parameter[]): Promise<unknown[]> {
    return this.#database.prepare(statement).all(...parameters);
  }
}
