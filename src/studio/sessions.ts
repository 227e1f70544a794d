import { randomUUID } from "node:crypto";
import type { UserReader } from "../access/reader.ts";
import type { Reply } from "../answer/shapes.ts";
import { Problem } from "../errors.ts";
import { eraseRepliesOf } from "../evaluate/replies/erase-replies.ts";
import { withFeedback } from "../evaluate/replies/feedback.ts";
import type { Searched } from "../search/searched.ts";
import { standingAmong } from "../sources/standing.ts";
import { type Database, now } from "../store/store.ts";
import { titleOf } from "../text/title.ts";
import type { Session, StoredSession } from "./shapes.ts";

/** A session is read whole, and each search holds the text of its results. */
export const MOST_TRACES = 100;
const COLUMNS = ["id", "title", "graph", "updatedAt"] as const;

const noSuchSession = () => new Problem("notFound", "There is no such session.");

const sessionsOf = (db: Database, user: UserReader) =>
  db.selectFrom("searchSessions").select(COLUMNS).where("userId", "=", user.id);

export function createSession(db: Database, user: UserReader, graph: string, title?: string): Promise<Session> {
  return db
    .insertInto("searchSessions")
    .values({ id: randomUUID(), userId: user.id, graph, title: title || null, updatedAt: now() })
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
}

export function listSessions(db: Database, user: UserReader, graph: string): Promise<Session[]> {
  return sessionsOf(db, user).where("graph", "=", graph).orderBy("updatedAt", "desc").limit(500).execute();
}

/** Undefined unless the id is that of one of the user's own. */
export async function findSession(db: Database, user: UserReader, id?: string): Promise<Session | undefined> {
  return id ? sessionsOf(db, user).where("id", "=", id).executeTakeFirst() : undefined;
}

export async function deleteSession(db: Database, user: UserReader, id: string): Promise<void> {
  if (!(await findSession(db, user, id))) throw noSuchSession();
  await db.deleteFrom("searchSessions").where("id", "=", id).execute();
  await eraseRepliesOf(db, id);
}

export async function readSession(db: Database, user: UserReader, sessionId: string): Promise<StoredSession> {
  const session = await findSession(db, user, sessionId);
  if (!session) throw noSuchSession();
  const rows = await db
    .selectFrom("sessionTraces")
    .selectAll()
    .where("sessionId", "=", sessionId)
    .orderBy("position")
    .execute();
  const standing = await standingAmong(db, user, rows);
  const traces = rows.map((row) => ({
    id: row.id,
    query: row.query,
    createdAt: row.createdAt,
    search: standing.has(row) ? JSON.parse(row.search) : null,
    reply: standing.has(row) && row.reply ? JSON.parse(row.reply) : null,
  }));
  return { graph: session.graph, traces: await withFeedback(db, user, traces) };
}

/** Stores nothing if the session was deleted meanwhile. A reply rests on its search's sources, so they go together. */
export function saveTrace(
  db: Database,
  { id: sessionId }: Session,
  { query, search, sourceIds, reply }: Searched & { query: string; reply?: Reply },
): Promise<void> {
  return db.transaction().execute(async (trx) => {
    // This also locks the row, so that two searches cannot take one position.
    const session = await trx
      .updateTable("searchSessions")
      .set((eb) => ({ updatedAt: now(), title: eb.fn.coalesce("title", eb.val(titleOf(query))) }))
      .where("id", "=", sessionId)
      .returning("id")
      .executeTakeFirst();
    if (!session) return eraseRepliesOf(trx, sessionId);

    const { last } = await trx
      .selectFrom("sessionTraces")
      .select((eb) => eb.fn.max("position").as("last"))
      .where("sessionId", "=", sessionId)
      .executeTakeFirstOrThrow();
    const position = (last ?? 0) + 1;
    const stored = {
      search: JSON.stringify(search),
      reply: reply ? JSON.stringify(reply) : null,
      sourceIds: JSON.stringify(sourceIds),
    };
    await trx
      .insertInto("sessionTraces")
      .values({ id: randomUUID(), sessionId, position, query, createdAt: now(), ...stored })
      .execute();
    await trx
      .deleteFrom("sessionTraces")
      .where("sessionId", "=", sessionId)
      .where("position", "<=", position - MOST_TRACES)
      .execute();
  });
}
