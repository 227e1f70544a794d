import type { TraceRecord } from "../core/records.ts";
import { BatchQueue, type QueueOptions, TransientError } from "../exporters/batch-queue.ts";
import { type Parameter, rowOf, SCHEMA, SqlStore } from "./sql-store.ts";
import type { TraceStore } from "./trace-store.ts";

/** A `Pool` or `Client` of `pg`. */
export interface PostgresClient {
  query(statement: string, parameters?: Parameter[]): Promise<{ rows: unknown[] }>;
}

const INSERT = `
  insert into tracepilot_traces
  select r->>0, r->>1, r->>2, r->>3, (r->>4)::float8, r->>5, r->>6, r->>7 from json_array_elements($1::json) r
  on conflict do nothing`;
/** Two processes that create one table at once collide, "if not exists" or not. */
const CREATE = `select pg_advisory_xact_lock(hashtext('tracepilot_traces')); ${SCHEMA}`;
/** SQLSTATE classes for bad data, bad credentials and missing rights, which no retry mends. */
const LASTING = /^(22|23|28|3D|42)[\dA-Z]{3}$/;

/** Writes traces in batches to the table `tracepilot_traces`, which it creates. Flush before you close the pool. */
export class PostgresStore extends SqlStore implements TraceStore {
  readonly #client: PostgresClient;
  readonly #queue: BatchQueue;
  #hasTable = false;

  constructor(client: PostgresClient, options?: QueueOptions) {
    super();
    this.#client = client;
    this.#queue = new BatchQueue((rows) => this.#insert(rows), options);
  }

  export(trace: TraceRecord): Promise<void> {
    return this.#queue.add([JSON.stringify(rowOf(trace))]);
  }

  flush(): Promise<void> {
    return this.#queue.flush();
  }

  protected async select(statement: string, parameters: Parameter[]): Promise<unknown[]> {
    await this.flush();
    let position = 0;
    return this.#query(
      statement.replaceAll("?", () => `$${++position}`),
      parameters,
    );
  }

  async #insert(rows: string[]): Promise<void> {
    try {
      await this.#query(INSERT, [`[${rows}]`]);
    } catch (cause) {
      const { code = "", message } = cause as NodeJS.ErrnoException;
      throw LASTING.test(code) ? cause : new TransientError(`PostgreSQL failed: ${message || code}`, { cause });
    }
  }

  async #query(statement: string, parameters: Parameter[]): Promise<unknown[]> {
    if (!this.#hasTable) {
      // Looking first lets a user without the right to create tables use one that was made for it.
      const { rows } = await this.#client.query("select 1 where to_regclass('tracepilot_traces') is not null");
      if (rows.length === 0) await this.#client.query(CREATE);
      this.#hasTable = true;
    }
    return (await this.#client.query(statement, parameters)).rows;
  }
}
