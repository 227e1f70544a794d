import { type Reader, readableBy } from "../access/reader.ts";
import { batchesOf, type Database } from "../store/store.ts";

export async function sourcesByFile(db: Database, collectionId: string) {
  const rows = await db
    .selectFrom("sources")
    .select(["id", "file", "externalId", "title", "contentHash"])
    .where("collectionId", "=", collectionId)
    .execute();
  return Map.groupBy(rows, (row) => row.file);
}

/** Those of the files that hold a source which the reader may not see. */
export async function filesHiddenFrom(
  db: Database,
  reader: Reader,
  collectionId: string,
  files: string[],
): Promise<Set<string>> {
  const hidden = new Set<string>();
  const unreadable = db
    .selectFrom("sources")
    .select("file")
    .distinct()
    .where("collectionId", "=", collectionId)
    .where((eb) => eb.not(readableBy(reader)));
  for (const batch of batchesOf(files))
    for (const { file } of await unreadable.where("file", "in", batch).execute()) hidden.add(file);
  return hidden;
}

/** What a file was like when it was last read. While its fingerprint holds, it is not opened. */
export interface KnownFile {
  fingerprint: string;
  /** JSON: what failed or was skipped, which each sync reports again. */
  omissions: string | null;
}

export async function knownFilesOf(db: Database, collectionId: string): Promise<Map<string, KnownFile>> {
  const rows = await db
    .selectFrom("files")
    .select(["path", "fingerprint", "omissions"])
    .where("collectionId", "=", collectionId)
    .execute();
  return new Map(rows.map(({ path, ...known }) => [path, known]));
}

export async function rememberFile(db: Database, collectionId: string, path: string, known: KnownFile): Promise<void> {
  await db
    .insertInto("files")
    .values({ collectionId, path, ...known })
    .onConflict((conflict) => conflict.columns(["collectionId", "path"]).doUpdateSet(known))
    .execute();
}

export async function forgetFile(db: Database, collectionId: string, path: string): Promise<void> {
  await db.deleteFrom("files").where("collectionId", "=", collectionId).where("path", "=", path).execute();
}

export async function rememberFolder(db: Database, collectionId: string, identity: string): Promise<void> {
  await db.updateTable("collections").set({ identity }).where("id", "=", collectionId).execute();
}
