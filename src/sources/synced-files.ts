import type { Database } from "../store/store.ts";

export async function sourcesByFile(db: Database, collectionId: string) {
  const rows = await db
    .selectFrom("sources")
    .select(["id", "file", "externalId"])
    .where("collectionId", "=", collectionId)
    .execute();
  return Map.groupBy(rows, (row) => row.file);
}

/** By path: the size and times that a file had when it was last read whole. While they hold, it is not opened. */
export async function fingerprintsOf(db: Database, collectionId: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom("files")
    .select(["path", "fingerprint"])
    .where("collectionId", "=", collectionId)
    .execute();
  return new Map(rows.map((row) => [row.path, row.fingerprint]));
}

export async function rememberFile(
  db: Database,
  collectionId: string,
  path: string,
  fingerprint: string,
): Promise<void> {
  await db
    .insertInto("files")
    .values({ collectionId, path, fingerprint })
    .onConflict((conflict) => conflict.columns(["collectionId", "path"]).doUpdateSet({ fingerprint }))
    .execute();
}

export async function forgetFile(db: Database, collectionId: string, path: string): Promise<void> {
  await db.deleteFrom("files").where("collectionId", "=", collectionId).where("path", "=", path).execute();
}

export async function rememberFolder(db: Database, collectionId: string, identity: string): Promise<void> {
  await db.updateTable("collections").set({ identity }).where("id", "=", collectionId).execute();
}
