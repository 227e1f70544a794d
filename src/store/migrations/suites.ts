import { sql } from "kysely";
import type { Database, Dialect } from "../store.ts";

export async function addSuites(db: Database, dialect: Dialect): Promise<void> {
  const serial = dialect === "sqlite" ? "integer primary key autoincrement" : "serial primary key";
  const times = `"createdAt" text not null, "updatedAt" text not null`;
  const statements = [
    `create table "evalSuites" (
      id text primary key, graph text not null, name text not null, file text not null, cases text not null,
      "caseCount" integer not null, "pinnedRunId" text, ${times}, unique (graph, name, file))`,
    `create table "evalRuns" (
      sequence ${serial}, id text not null unique,
      "suiteId" text not null references "evalSuites" (id) on delete cascade, state text not null, error text,
      "userId" text, email text, "jobId" text, options text not null, "caseCount" integer not null,
      "isAccepted" integer not null, figures text, gate text, ${times}, comparison text, cases text not null,
      baseline text)`,
    `create index eval_runs_suite on "evalRuns" ("suiteId", sequence)`,
    `create table "evalResults" (
      id text primary key, "runId" text not null references "evalRuns" (id) on delete cascade,
      position integer not null, scores text not null, text text not null, "sourceIds" text not null,
      unique ("runId", position))`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
