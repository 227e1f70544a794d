import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { deletePieces, writePieces } from "../store/pieces.ts";
import { batchesOf, type Database } from "../store/store.ts";
import type { Original } from "../text/document.ts";

export async function addOriginals(
  trx: Database,
  version: { sourceId: string; versionId: string },
  originals: Original[],
): Promise<void> {
  for (const [position, { attachment, bytes, pages }] of originals.entries()) {
    const id = randomUUID();
    await trx
      .insertInto("originals")
      .values({ id, ...version, position, attachment, size: bytes.length, pageCount: pages.length })
      .execute();
    await writePieces(trx, "originalPieces", id, bytes);
    const withText = [...pages.entries()].filter(([, words]) => words.length > 0);
    for (const batch of batchesOf(withText, 20)) {
      const rows = batch.map(([at, words]) => ({
        originalId: id,
        page: at + 1,
        charStart: words.reduce((least, [start]) => Math.min(least, start), Number.POSITIVE_INFINITY),
        charEnd: words.reduce((most, [, end]) => Math.max(most, end), 0),
        words: JSON.stringify(words),
      }));
      await trx.insertInto("originalPages").values(rows).execute();
      await nextTurn();
    }
  }
}

export async function deleteOriginals(trx: Database, sourceIds: string[]): Promise<void> {
  for (const { id } of await trx.selectFrom("originals").select("id").where("sourceId", "in", sourceIds).execute()) {
    await deletePieces(trx, "originalPieces", id);
    await trx.deleteFrom("originals").where("id", "=", id).execute();
    await nextTurn();
  }
}
