import { batchesOf, type Database } from "../store/store.ts";
import { isWithin, ROOT } from "./paths.ts";

/** The paths inside a collection that the operator has ingested by name, and which no `.gitignore` keeps out. */
export async function namedPathsOf(db: Database, collectionId: string): Promise<string[]> {
  const rows = await db.selectFrom("namedPaths").select("path").where("collectionId", "=", collectionId).execute();
  return rows.map((row) => row.path);
}

export async function rememberNamedPath(db: Database, collectionId: string, path: string): Promise<void> {
  if (path === ROOT) return;
  await db
    .insertInto("namedPaths")
    .values({ collectionId, path })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function forgetNamedPaths(db: Database, collectionId: string, within: string): Promise<void> {
  const named = (await namedPathsOf(db, collectionId)).filter((path) => isWithin(path, within));
  for (const paths of batchesOf(named)) {
    await db.deleteFrom("namedPaths").where("collectionId", "=", collectionId).where("path", "in", paths).execute();
  }
}
