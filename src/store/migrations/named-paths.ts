import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addNamedPaths(db: Database): Promise<void> {
  await sql`create table "namedPaths" (
    "collectionId" text not null references collections (id) on delete cascade, path text not null,
    primary key ("collectionId", path))`.execute(db);
  // A path gets readers of its own only by being named.
  await sql`insert into "namedPaths" select "collectionId", path from "pathReaders"`.execute(db);
}
