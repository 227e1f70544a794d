import type { UserReader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";

/** Counts, once, that a user opened a passage from their own search or answer. Any other click is ignored. */
export async function recordClick(
  db: Database,
  user: UserReader,
  { traceId, chunkId }: { traceId: string; chunkId: string },
): Promise<void> {
  const positionIn = async (table: "answerFigures" | "searchFigures") => {
    const row = await db
      .selectFrom(table)
      .select("chunkIds")
      .where("traceId", "=", traceId)
      .where("userId", "=", user.email)
      .executeTakeFirst();
    const chunkIds: string[] = JSON.parse(row?.chunkIds ?? "[]");
    return { rank: chunkIds.indexOf(chunkId), count: chunkIds.filter((id) => id === chunkId).length };
  };
  const [cited, found] = [await positionIn("answerFigures"), await positionIn("searchFigures")];
  if (cited.count + found.count === 0) return;

  await db.transaction().execute(async (trx) => {
    const isFirst = await trx
      .insertInto("clicks")
      .values({ traceId, chunkId, at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning("traceId")
      .executeTakeFirst();
    if (!isFirst) return;
    await trx
      .updateTable("answerFigures")
      .set((eb) => ({ openedCitations: eb("openedCitations", "+", cited.count) }))
      .where("traceId", "=", traceId)
      .execute();
    await trx
      .updateTable("searchFigures")
      .set((eb) => ({
        opened: eb("opened", "+", found.count),
        openedInTopFive: eb("openedInTopFive", "+", found.rank < 5 ? found.count : 0),
      }))
      .where("traceId", "=", traceId)
      .execute();
  });
}

export async function clickedChunkIds(db: Database, traceId: string): Promise<string[]> {
  const clicks = await db.selectFrom("clicks").select("chunkId").where("traceId", "=", traceId).execute();
  return clicks.map(({ chunkId }) => chunkId);
}
