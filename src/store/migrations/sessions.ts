import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addSessions(db: Database): Promise<void> {
  const ofUser = `text not null references "user" (id) on delete cascade`;
  const statements = [
    `create table "graphChoices" ("userId" ${ofUser} primary key, graph text not null)`,
    `create table "searchSessions" (
      id text primary key, "userId" ${ofUser}, graph text not null, title text, "updatedAt" text not null)`,
    `create index search_sessions_user on "searchSessions" ("userId", "updatedAt")`,
    `create table "sessionTraces" (
      id text primary key, "sessionId" text not null references "searchSessions" (id) on delete cascade,
      position integer not null, query text not null, search text not null, reply text, "sourceIds" text not null,
      "createdAt" text not null, unique ("sessionId", position))`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
