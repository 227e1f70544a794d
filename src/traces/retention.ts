import { setImmediate as nextTurn } from "node:timers/promises";
import { type Database, now } from "../store/store.ts";

export const DAY_MS = 24 * 60 * 60_000;
/** Three times the longest range that the reports offer. */
export const FIGURES_KEPT_MS = 90 * DAY_MS;
/** A deletion of about this many spans holds the write lock only briefly. */
const SPANS_AT_ONCE = 2000;

export interface Retention {
  days: number;
  spansPerProject: number;
}

const oldestTraces = (db: Database) =>
  db.selectFrom("traces").select(["projectId", "traceId", "spanCount"]).orderBy("receivedAt").limit(500);

/** By when they were received: a sender's clock may be wrong. */
export async function deleteExpiredTraces(db: Database, { days }: Retention): Promise<void> {
  await deleteTraces(db, oldestTraces(db).where("receivedAt", "<", now(-days * DAY_MS)));
}

export async function applyRetention(db: Database, retention: Retention): Promise<void> {
  await deleteExpiredTraces(db, retention);
  const sizes = await db
    .selectFrom("traces")
    .select((eb) => ["projectId", eb.fn.sum("spanCount").as("spans")])
    .groupBy("projectId")
    .execute();
  for (const { projectId, spans } of sizes)
    await deleteTraces(
      db,
      oldestTraces(db).where("projectId", "=", projectId),
      Number(spans) - retention.spansPerProject,
    );
  for (const table of ["answerFigures", "searchFigures", "syncFigures", "clicks"] as const)
    await db
      .deleteFrom(table)
      .where("at", "<", Date.now() - FIGURES_KEPT_MS)
      .execute();
}

export function deleteTracesOf(db: Database, projectId: string, traceId?: string): Promise<void> {
  return deleteTraces(
    db,
    oldestTraces(db).where((eb) => eb.and({ projectId, traceId })),
  );
}

async function deleteTraces(
  db: Database,
  candidates: ReturnType<typeof oldestTraces>,
  surplus = Number.POSITIVE_INFINITY,
): Promise<void> {
  for (let deleted = 0; deleted < surplus; await nextTurn()) {
    const traces = await candidates.execute();
    if (traces.length === 0) return;
    const goal = Math.min(surplus, deleted + SPANS_AT_ONCE);
    await db.transaction().execute(async (trx) => {
      for (const { spanCount, ...key } of traces) {
        if (deleted >= goal) return;
        await trx
          .deleteFrom("traces")
          .where((eb) => eb.and(key))
          .execute();
        deleted += spanCount;
      }
    });
  }
}
