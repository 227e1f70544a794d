import { randomUUID } from "node:crypto";
import type { Schema } from "../store/schema.ts";
import { batchesOf, type Database, now } from "../store/store.ts";
import type { Document } from "../text/document.ts";
import { sha256 } from "../text/hash.ts";
import { type Chunk, passageOf } from "./chunk.ts";
import { markChanged } from "./revision.ts";
import { readersOf, replaceReaders } from "./sharing.ts";

export interface SourceDraft {
  file: string;
  externalId: string;
  document: Document;
  /** Leaves out the title, which may come from the name of the file. */
  contentHash: string;
  /** Only called when the content is new. */
  chunks(): Promise<(Chunk & { terms: string[] })[]>;
  url: string | null;
  /** The date that the document or its sender states. */
  date: string | undefined;
  /** Stands in for the date when the content is new. */
  modifiedAt: string;
  /** Left out, an existing source keeps its readers and a new one gets the collection's. */
  readers?: string[];
}

export type Outcome = "added" | "updated" | "unchanged";

type Target = Pick<Schema["collections"], "id" | "graph" | "kind">;

export function findSourceIn(db: Database, collectionId: string, key: { file: string; externalId: string }) {
  return db
    .selectFrom("sources")
    .select(["id", "title", "contentHash", "url", "date"])
    .where("collectionId", "=", collectionId)
    .where("externalId", "=", key.externalId)
    .where("file", "=", key.file)
    .executeTakeFirst();
}

export function holds(source: { title: string; contentHash: string } | undefined, draft: SourceDraft): boolean {
  return source?.contentHash === draft.contentHash && source.title === draft.document.title;
}

/** Call within `revise`. Equal content makes no new version. */
export async function saveSource(
  trx: Database,
  revision: number,
  collection: Target,
  draft: SourceDraft,
): Promise<Outcome> {
  const existing = await findSourceIn(trx, collection.id, draft);
  const source = { id: existing?.id ?? randomUUID(), graph: collection.graph };
  const readers = draft.readers ?? (existing ? undefined : await readersOfNewSource(trx, collection, draft));
  const isSame = existing && holds(existing, draft);
  const { url } = draft;

  if (!isSame) {
    await addVersion(trx, { ...source, collectionId: collection.id }, draft);
    await markChanged(trx, revision, [source]);
  } else if (existing.url !== url || existing.date !== (draft.date ?? existing.date)) {
    await trx
      .updateTable("sources")
      .set({ url, date: draft.date, updatedAt: now() })
      .where("id", "=", source.id)
      .execute();
    await markChanged(trx, revision, [source]);
  }
  if (readers) await replaceReaders(trx, revision, [source], readers);
  return isSame ? "unchanged" : existing ? "updated" : "added";
}

async function addVersion(
  trx: Database,
  source: { id: string; graph: string; collectionId: string },
  draft: SourceDraft,
): Promise<void> {
  const { title, text, blocks, links } = draft.document;
  const chunks = await draft.chunks();
  const [sourceId, versionId] = [source.id, randomUUID()];
  const current = {
    title,
    versionId,
    url: draft.url,
    date: draft.date ?? draft.modifiedAt,
    contentHash: draft.contentHash,
    chunkCount: chunks.length,
    updatedAt: now(),
  };
  await trx
    .insertInto("sources")
    .values({ ...source, ...current, file: draft.file, externalId: draft.externalId })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(current))
    .execute();
  await trx
    .insertInto("versions")
    .values({ id: versionId, sourceId, title, text, structure: JSON.stringify({ blocks, links }), createdAt: now() })
    .execute();
  await trx.deleteFrom("chunks").where("sourceId", "=", sourceId).execute();
  for (const batch of batchesOf(chunks, 100)) {
    const rows = batch.map((chunk) => ({
      ...chunk,
      sourceId,
      versionId,
      headingPath: JSON.stringify(chunk.headingPath),
      units: JSON.stringify(chunk.units),
      terms: chunk.terms.join(" "),
      passageHash: sha256(passageOf(title, chunk)),
    }));
    await trx.insertInto("chunks").values(rows).execute();
  }
}

/** A renamed or copied file keeps the readers of its twin, so that moving a restricted file does not open it. */
async function readersOfNewSource(trx: Database, collection: Target, draft: SourceDraft): Promise<string[]> {
  const twin =
    collection.kind === "path" &&
    (await trx
      .selectFrom("sources")
      .select("id")
      .where("contentHash", "=", draft.contentHash)
      .where("collectionId", "=", collection.id)
      .executeTakeFirst());
  if (twin) return (await readersOf(trx, [twin.id])).get(twin.id) ?? [];
  const { readers } = await trx
    .selectFrom("collections")
    .select("readers")
    .where("id", "=", collection.id)
    .executeTakeFirstOrThrow();
  return JSON.parse(readers);
}

/** Call within `revise`. Versions, chunks and readers go with their source. */
export async function deleteSources(trx: Database, revision: number, ids: string[]): Promise<void> {
  for (const batch of batchesOf(ids)) {
    const deleted = await trx.deleteFrom("sources").where("id", "in", batch).returning(["id", "graph"]).execute();
    await markChanged(trx, revision, deleted);
  }
}
