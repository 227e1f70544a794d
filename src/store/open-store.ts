import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, type Dialect as KyselyDialect, PostgresDialect } from "kysely";
import type { Settings } from "../config/settings.ts";
import { messageOf, Problem } from "../errors.ts";
import { migrate } from "./migrate.ts";
import { sqliteDialect } from "./sqlite.ts";
import type { Store } from "./store.ts";

export async function openStore(settings: Pick<Settings, "dataDirectory" | "databaseUrl">): Promise<Store> {
  const { dataDirectory, databaseUrl } = settings;
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  const file = join(dataDirectory, "tracepilot.db");
  const store: Store = {
    dialect: databaseUrl ? "postgres" : "sqlite",
    db: new Kysely({ dialect: databaseUrl ? await postgresDialect(databaseUrl) : sqliteDialect(file) }),
  };
  try {
    await migrate(store.db, store.dialect);
    return store;
  } catch (error) {
    await store.db.destroy();
    if (error instanceof Problem) throw error;
    const name = databaseUrl ? "the PostgreSQL database at DATABASE_URL (it needs pgvector)" : file;
    throw new Problem("invalid", `Cannot open ${name}: ${messageOf(error)}`, { cause: error });
  }
}

async function postgresDialect(connectionString: string): Promise<KyselyDialect> {
  const { Pool } = await import("pg");
  const pool = new Pool({ connectionString, connectionTimeoutMillis: 10_000 });
  // A broken connection also fails the query that uses it; without listeners it would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
