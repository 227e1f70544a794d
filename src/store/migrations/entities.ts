import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addEntities(db: Database): Promise<void> {
  const statements = [
    `alter table chunks add column mentions text not null default '[]'`,
    `alter table chunks add column extractor integer not null default 0`,
    `create index chunks_extractor on chunks (extractor)`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
