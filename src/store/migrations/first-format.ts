import { sql } from "kysely";
import type { Database, Dialect } from "../store.ts";

const TYPES = {
  sqlite: { serial: "integer primary key autoincrement", bytes: "blob", vector: "blob", date: "text" },
  postgres: { serial: "serial primary key", bytes: "bytea", vector: "vector", date: "timestamptz" },
};

export async function createFirstFormat(db: Database, dialect: Dialect): Promise<void> {
  const { serial, bytes, vector, date } = TYPES[dialect];
  const belongsTo = (table: string, column = "id") =>
    `text not null references "${table}" (${column}) on delete cascade`;
  const stamps = `"createdAt" ${date} not null, "updatedAt" ${date} not null`;

  const statements = [
    ...(dialect === "postgres" ? ["create extension if not exists vector"] : []),
    `insert into counters (name, value) values ('revision', 0)`,

    // These five have the shape that better-auth expects.
    `create table "user" (
      id text primary key, name text not null, email text not null unique,
      "emailVerified" boolean not null default false, image text, role text not null default 'viewer',
      "disabledAt" text, ${stamps})`,
    `create table session (
      id text primary key, token text not null unique, "userId" ${belongsTo("user")}, "expiresAt" ${date} not null,
      "ipAddress" text, "userAgent" text, ${stamps})`,
    `create table account (
      id text primary key, "accountId" text not null, "providerId" text not null, "userId" ${belongsTo("user")},
      "accessToken" text, "refreshToken" text, "idToken" text, "accessTokenExpiresAt" ${date},
      "refreshTokenExpiresAt" ${date}, scope text, password text, ${stamps})`,
    `create table verification (
      id text primary key, identifier text not null, value text not null, "expiresAt" ${date} not null, ${stamps})`,
    `create table apikey (
      id text primary key, "configId" text not null, name text, start text, "referenceId" ${belongsTo("user")},
      prefix text, key text not null unique, "refillInterval" integer, "refillAmount" integer, "lastRefillAt" ${date},
      enabled boolean, "rateLimitEnabled" boolean, "rateLimitTimeWindow" integer, "rateLimitMax" integer,
      "requestCount" integer, remaining integer, "lastRequest" ${date}, "expiresAt" ${date}, permissions text,
      metadata text, ${stamps})`,
    `create index sessions_user on session ("userId")`,
    `create index accounts_user on account ("userId")`,

    `create table invitations (
      id text primary key, "tokenHash" text not null unique, purpose text not null, email text, role text not null,
      "expiresAt" text not null)`,
    `create table groups (name text primary key)`,
    `create table "groupMembers" (
      "groupName" ${belongsTo("groups", "name")}, "userId" ${belongsTo("user")}, primary key ("userId", "groupName"))`,

    `create table collections (
      id text primary key, graph text not null, kind text not null, location text not null, name text not null,
      readers text not null, identity text, unique (graph, kind, location))`,
    `create table files (
      "collectionId" ${belongsTo("collections")}, path text not null, fingerprint text not null,
      primary key ("collectionId", path))`,
    `create table exclusions (
      "collectionId" ${belongsTo("collections")}, file text not null, "externalId" text not null,
      primary key ("collectionId", file, "externalId"))`,
    `create table "pathReaders" (
      "collectionId" ${belongsTo("collections")}, path text not null, readers text not null,
      primary key ("collectionId", path))`,
    `create table "keptReaders" (
      "collectionId" ${belongsTo("collections")}, "formerId" text not null, file text not null,
      "externalId" text not null, "contentHash" text not null, mark text not null, needed integer not null,
      readers text not null, primary key ("formerId", mark))`,
    `create index kept_readers_mark on "keptReaders" ("collectionId", mark)`,
    `create index kept_readers_place on "keptReaders" ("collectionId", file, "externalId")`,
    `create table sources (
      id text primary key, graph text not null, "collectionId" text not null references collections (id),
      file text not null, "externalId" text not null, title text not null, url text, date text not null,
      "versionId" text not null, "contentHash" text not null, "chunkCount" integer not null,
      "fileIdentity" text, "updatedAt" text not null, unique ("collectionId", "externalId", file))`,
    `create index sources_external on sources (graph, "externalId")`,
    `create index sources_file on sources ("collectionId", file)`,
    `create index sources_content on sources ("collectionId", "contentHash")`,
    `create table "sourceReaders" (
      "sourceId" ${belongsTo("sources")}, principal text not null, primary key ("sourceId", principal))`,
    `create table "sourceChanges" ("sourceId" text primary key, graph text not null, revision integer not null)`,
    `create index source_changes_revision on "sourceChanges" (revision)`,
    `create table versions (
      id text primary key, "sourceId" ${belongsTo("sources")}, title text not null, "createdAt" text not null,
      structure text not null, text text not null)`,
    `create index versions_source on versions ("sourceId")`,
    `create table chunks (
      id ${serial}, "sourceId" ${belongsTo("sources")}, "versionId" text not null, "passageHash" text not null,
      language text not null, terms text not null, "charStart" integer not null, "charEnd" integer not null,
      "headingPath" text not null, "tableHeader" text, units text not null, text text not null)`,
    `create index chunks_source on chunks ("sourceId")`,
    `create index chunks_passage on chunks ("passageHash", language)`,
    `create table embeddings (
      model text not null, "passageHash" text not null, weights text not null, revision integer not null,
      vector ${vector} not null, primary key ("passageHash", model))`,
    `create index embeddings_revision on embeddings (revision)`,

    `create table jobs (
      sequence ${serial}, id text not null unique, kind text not null, title text not null, lane text not null,
      affinity text, "ownerId" text references "user" (id) on delete cascade, readers text, state text not null,
      attempts integer not null, "runAt" text not null, lease text, progress text, result text, error text,
      "createdAt" text not null, "updatedAt" text not null, payload text not null, content ${bytes})`,
    `create index jobs_due on jobs (state, kind, sequence)`,
    `create index jobs_lane on jobs (lane, state, sequence)`,

    `create table conversations (
      id text primary key, "userId" ${belongsTo("user")}, graph text not null, title text not null,
      "updatedAt" text not null)`,
    `create index conversations_user on conversations ("userId", "updatedAt")`,
    `create table turns (
      id text primary key, "conversationId" ${belongsTo("conversations")}, question text not null,
      standalone text not null, reply text not null, "sourceIds" text not null, "createdAt" text not null)`,
    `create index turns_conversation on turns ("conversationId", "createdAt")`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
