import { sql } from "kysely";
import type { Database, Dialect } from "../store.ts";

export async function addOriginals(db: Database, dialect: Dialect): Promise<void> {
  const belongsTo = (table: string) => `text not null references ${table} (id) on delete cascade`;
  const piecesOf = (table: string) => `(
    "ownerId" ${belongsTo(table)}, position integer not null,
    bytes ${dialect === "postgres" ? "bytea" : "blob"} not null, primary key ("ownerId", position))`;
  const statements = [
    `create table originals (
      id text primary key, "sourceId" ${belongsTo("sources")}, "versionId" text not null, position integer not null,
      attachment text, size integer not null, "pageCount" integer not null)`,
    `create index originals_source on originals ("sourceId")`,
    `create table "originalPages" (
      "originalId" ${belongsTo("originals")}, page integer not null, "charStart" integer not null,
      "charEnd" integer not null, words text not null, primary key ("originalId", page))`,
    `create table "originalPieces" ${piecesOf("originals")}`,
    `create table "jobPieces" ${piecesOf("jobs")}`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
