import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addTracing(db: Database): Promise<void> {
  const real = "double precision";
  const project = `"projectId" text not null references projects (id) on delete cascade`;
  const measured = `id text primary key, "traceId" text not null, at ${real} not null, hour integer not null,
    connectors text not null, status text not null, "durationMs" ${real} not null`;

  const statements = [
    `create table audit (
      id text primary key, at text not null, kind text not null, "userId" text not null, email text not null,
      subject text not null, detail text not null)`,
    `create index audit_at on audit (at)`,
    `create index audit_subject on audit (subject, at)`,

    `create table projects (id text primary key, name text not null, "createdAt" text not null)`,
    `insert into projects values ('tracepilot', 'TracePilot', '${new Date().toISOString()}')`,
    `create table "projectMembers" (
      ${project}, "userId" text not null references "user" (id) on delete cascade, primary key ("userId", "projectId"))`,
    `create table "projectKeys" (
      id text primary key, ${project}, name text not null, hash text not null unique, start text not null,
      "createdAt" text not null)`,

    `create table traces (
      ${project}, "traceId" text not null, name text not null, status text not null, "hasRoot" integer not null,
      "startTime" ${real} not null, "endTime" ${real} not null, "serviceName" text, environment text,
      "sessionId" text, "userId" text, "spanCount" integer not null, "errorCount" integer not null, totals text,
      "sourceIds" text not null, readers text, "receivedAt" text not null, primary key ("projectId", "traceId"))`,
    `create index traces_newest on traces ("projectId", "startTime")`,
    `create index traces_session on traces ("projectId", "sessionId", "startTime")`,
    `create index traces_user on traces ("projectId", "userId", "startTime")`,
    `create index traces_environment on traces ("projectId", environment, "startTime")`,
    `create index traces_received on traces ("receivedAt")`,
    `create table spans (
      "projectId" text not null, "traceId" text not null, "spanId" text not null, "parentSpanId" text,
      name text not null, type text not null, status text not null, "startTime" ${real} not null,
      "durationMs" ${real} not null, figures text not null, error text, attributes text not null,
      primary key ("projectId", "traceId", "spanId"),
      foreign key ("projectId", "traceId") references traces ("projectId", "traceId") on delete cascade)`,

    `create table "answerFigures" (
      ${measured}, "userId" text, conversation text not null, failure text, "retrievalMs" ${real} not null,
      "generationMs" ${real} not null, "inputTokens" ${real} not null, "outputTokens" ${real} not null,
      "knownCostUsd" ${real} not null, "isUnpriced" integer not null, citations integer not null,
      "intactCitations" integer not null, "openedCitations" integer not null, "chunkIds" text not null)`,
    `create table "searchFigures" (
      ${measured}, "userId" text, chunks integer not null, "topSimilarity" ${real}, opened integer not null,
      "openedInTopFive" integer not null, "chunkIds" text not null)`,
    `create table "syncFigures" (${measured}, channel text not null, documents integer not null)`,
    ...["answer", "search", "sync"].map((kind) => `create index ${kind}_figures_at on "${kind}Figures" (at)`),
    ...["answer", "search"].map((kind) => `create index ${kind}_figures_trace on "${kind}Figures" ("traceId")`),
    `create index sync_figures_channel on "syncFigures" (channel, status, at)`,
    `create table clicks (
      "traceId" text not null, "chunkId" text not null, at ${real} not null, primary key ("traceId", "chunkId"))`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
