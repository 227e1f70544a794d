import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { LRUCache } from "lru-cache";

const LONGEST_LOCK_WAIT_MS = 60_000;

/**
 * Kysely's own driver begins transactions deferred, which fails when another process writes, and waits for locks on
 * the event loop. This one takes the write lock up front, waits for it with timers, and reads on a second connection
 * meanwhile.
 */
export function sqliteDialect(file: string): Dialect {
  return {
    createAdapter: () => new ConcurrentAdapter(),
    createDriver: () => new ConcurrentDriver(file),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new SqliteQueryCompiler(),
  };
}

class ConcurrentAdapter extends SqliteAdapter {
  override get supportsMultipleConnections(): boolean {
    return true;
  }
}

class Handle {
  readonly sqlite: Sqlite.Database;
  readonly #statements = new LRUCache<string, Sqlite.Statement>({ max: 300 });

  constructor(file: string) {
    this.sqlite = new Sqlite(file, { timeout: 0 });
  }

  prepare(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  run<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    const statement = this.prepare(sql);
    if (statement.reader) return { rows: statement.all(parameters) as Row[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
  }
}

class ConcurrentDriver implements Driver {
  readonly #reader: Handle;
  readonly #writer: Handle;
  /** Connections inside a transaction, each with the function that lets the next writer in. */
  readonly #transactions = new Map<DatabaseConnection, () => void>();
  #lastWriter: Promise<void> = Promise.resolve();

  constructor(file: string) {
    this.#reader = new Handle(file);
    this.#writer = new Handle(file);
  }

  async init(): Promise<void> {
    await whenFree(() => this.#writer.sqlite.exec("pragma journal_mode = wal; pragma synchronous = normal"));
    // Or a deleted PDF could be cut out of the file, and out of every backup of it.
    this.#writer.sqlite.exec("pragma secure_delete = on");
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const connection: DatabaseConnection = {
      executeQuery: async <Row>(query: CompiledQuery) => {
        if (this.#transactions.has(connection)) return this.#writer.run<Row>(query);
        if (query.query.kind === "SelectQueryNode") return whenFree(() => this.#reader.run<Row>(query));
        const release = await this.#takeTurn();
        return whenFree(() => this.#writer.run<Row>(query)).finally(release);
      },
      streamQuery: () => {
        throw new Error("The SQLite store does not stream: read in pages.");
      },
    };
    return connection;
  }

  async beginTransaction(connection: DatabaseConnection): Promise<void> {
    this.#transactions.set(connection, await this.#takeTurn());
    await whenFree(() => this.#writer.sqlite.exec("begin immediate"));
  }

  async commitTransaction(): Promise<void> {
    this.#writer.sqlite.exec("commit");
  }

  async rollbackTransaction(): Promise<void> {
    // SQLite rolls back by itself after some errors, such as a full disk.
    if (this.#writer.sqlite.inTransaction) this.#writer.sqlite.exec("rollback");
  }

  async releaseConnection(connection: DatabaseConnection): Promise<void> {
    this.#transactions.get(connection)?.();
    this.#transactions.delete(connection);
  }

  async destroy(): Promise<void> {
    await this.#lastWriter;
    this.#reader.sqlite.close();
    this.#writer.sqlite.close();
  }

  async #takeTurn(): Promise<() => void> {
    const previous = this.#lastWriter;
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#lastWriter = promise;
    await previous;
    return resolve;
  }
}

async function whenFree<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + LONGEST_LOCK_WAIT_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY");
      if (!isBusy || Date.now() > deadline) throw error;
      await sleep(1 + Math.random() * 4);
    }
  }
}
