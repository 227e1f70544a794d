import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addOmissions(db: Database): Promise<void> {
  await sql`alter table files add column omissions text`.execute(db);
}
