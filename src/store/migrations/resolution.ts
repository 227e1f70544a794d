import { sql } from "kysely";
import type { Database, Dialect } from "../store.ts";

export async function addResolution(db: Database, dialect: Dialect): Promise<void> {
  const serial = dialect === "sqlite" ? "integer primary key autoincrement" : "serial primary key";
  const statements = [
    `create table "nameVerdicts" (
      graph text not null, pair text not null, embedder text not null, similarity double precision not null,
      outcome text not null, failures integer not null, primary key (graph, pair))`,
    `create index name_verdicts_outcome on "nameVerdicts" (graph, outcome)`,
    `create table "nameDecisions" (
      id ${serial}, graph text not null, kind text not null, "firstKey" text not null, "secondKey" text not null,
      email text not null, at text not null)`,
    `create table "resolvedGraphs" (graph text primary key, models text not null, revision integer not null)`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
