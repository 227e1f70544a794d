import { mayRead, parsePrincipals, type Reader } from "../access/reader.ts";
import { Problem } from "../errors.ts";
import type { Database } from "../store/store.ts";
import { getCollection } from "./collections.ts";
import { getSource } from "./read-sources.ts";
import { revise } from "./revision.ts";
import { replaceReaders } from "./sharing.ts";
import { deleteSources } from "./write-sources.ts";

async function managedCollection(db: Database, reader: Reader, sourceId: string) {
  const source = await getSource(db, reader, sourceId);
  if (!source.readers)
    throw new Problem("forbidden", "Only an admin, or the person who uploaded a source, may change it.");
  return getCollection(db, source.collection.id);
}

/** Whoever uploaded a source stays among its readers, and so does whoever shares it. */
export function shareSource(db: Database, reader: Reader, sourceId: string, names: string[]): Promise<string[]> {
  return revise(db, async (trx, revision) => {
    const { graph, kind, readers: uploader } = await managedCollection(trx, reader, sourceId);
    const readers = parsePrincipals([...names, ...(kind === "uploads" ? JSON.parse(uploader) : [])]);
    const kept = reader.kind === "user" && !mayRead(reader, readers) ? [...readers, reader.email].sort() : readers;
    await replaceReaders(trx, revision, [{ id: sourceId, graph }], kept);
    return kept;
  });
}

/** A source from a folder is also excluded, or the next sync would bring it back. */
export function removeSource(db: Database, reader: Reader, sourceId: string): Promise<void> {
  return revise(db, async (trx, revision) => {
    if ((await managedCollection(trx, reader, sourceId)).kind === "path") {
      const key = ["collectionId", "file", "externalId"] as const;
      const source = await trx.selectFrom("sources").select(key).where("id", "=", sourceId).executeTakeFirstOrThrow();
      await trx.insertInto("exclusions").values(source).execute();
    }
    await deleteSources(trx, revision, [sourceId]);
  });
}

export function exclusionsOf(db: Database, collectionId: string) {
  return db.selectFrom("exclusions").select(["file", "externalId"]).where("collectionId", "=", collectionId).execute();
}

/** Lets the next sync bring back what was removed from the collection. */
export function clearExclusions(db: Database, collectionId: string): Promise<void> {
  return db.transaction().execute(async (trx) => {
    const excluded = trx.selectFrom("exclusions").select("file").where("collectionId", "=", collectionId);
    await trx.deleteFrom("files").where("collectionId", "=", collectionId).where("path", "in", excluded).execute();
    await trx.deleteFrom("exclusions").where("collectionId", "=", collectionId).execute();
  });
}
