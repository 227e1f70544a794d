import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addTags(db: Database): Promise<void> {
  await sql`alter table chunks add column tags text not null default '[]'`.execute(db);
  await sql`alter table chunks add column tagger text not null default ''`.execute(db);
  await sql`create index chunks_tagger on chunks (tagger)`.execute(db);
}
