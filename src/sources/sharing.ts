import { batchesOf, type Database } from "../store/store.ts";
import { markChanged } from "./revision.ts";

/** By source id. A source with no readers is absent. */
export async function readersOf(db: Database, sourceIds: string[]): Promise<Map<string, string[]>> {
  const readers = new Map<string, string[]>();
  for (const ids of batchesOf(sourceIds)) {
    const rows = await db.selectFrom("sourceReaders").selectAll().where("sourceId", "in", ids).execute();
    for (const [id, group] of Map.groupBy(rows, (row) => row.sourceId)) {
      readers.set(id, group.map((row) => row.principal).sort());
    }
  }
  return readers;
}

export async function replaceReaders(
  trx: Database,
  revision: number,
  sources: { id: string; graph: string }[],
  readers: string[],
): Promise<void> {
  for (const batch of batchesOf(sources)) {
    await trx
      .deleteFrom("sourceReaders")
      .where(
        "sourceId",
        "in",
        batch.map((source) => source.id),
      )
      .execute();
    const rows = batch.flatMap(({ id }) => readers.map((principal) => ({ sourceId: id, principal })));
    for (const values of batchesOf(rows)) await trx.insertInto("sourceReaders").values(values).execute();
    await markChanged(trx, revision, batch);
  }
}
