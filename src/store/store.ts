import { type Expression, type Kysely, type SqlBool, sql } from "kysely";
import type { Schema } from "./schema.ts";

export type Database = Kysely<Schema>;
export type Dialect = "sqlite" | "postgres";

export interface Store {
  db: Database;
  dialect: Dialect;
}

/** Holds a named lock until the transaction ends. A SQLite transaction already excludes every other writer. */
export async function lock(transaction: Store, name: string): Promise<void> {
  if (transaction.dialect === "postgres") {
    await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction.db);
  }
}

/** Ignores case, and takes `%` and `_` as themselves. */
export function containsText(column: Expression<unknown>, text: string): Expression<SqlBool> {
  return sql`lower(${column}) like lower(${`%${text.replace(/[!%_]/g, "!$&")}%`}) escape '!'`;
}

export function now(offsetMs = 0): string {
  return new Date(Date.now() + offsetMs).toISOString();
}

/** Slices that keep a statement below either store's limit on parameters. */
export function* batchesOf<Item>(items: Item[], size = 500): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
