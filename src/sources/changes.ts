import type { Database, Store } from "../store/store.ts";
import { readersOf } from "./sharing.ts";

/** Added, edited, shared or deleted after the revision. */
export async function changedSourceIds(db: Database, graph: string, revision: number): Promise<string[]> {
  const rows = await db
    .selectFrom("sourceChanges")
    .select("sourceId")
    .where("graph", "=", graph)
    .where("revision", ">", revision)
    .execute();
  return rows.map((row) => row.sourceId);
}

export async function lastSourceChange(db: Database): Promise<number> {
  const { last } = await db
    .selectFrom("sourceChanges")
    .select((eb) => eb.fn.max("revision").as("last"))
    .executeTakeFirstOrThrow();
  return last ?? 0;
}

export function lastChangeByGraph(db: Database): Promise<{ graph: string; revision: number }[]> {
  return db
    .selectFrom("sourceChanges")
    .select((eb) => ["graph", eb.fn.max("revision").as("revision")])
    .groupBy("graph")
    .execute();
}

/** Those of these sources that still exist, with their readers, and the ids of all their chunks in order. */
export async function indexedSourcesOf(db: Database, sourceIds: string[]) {
  const chunks = await db.selectFrom("chunks").select("id").where("sourceId", "in", sourceIds).orderBy("id").execute();
  const sources = await db
    .selectFrom("sources")
    .select(["id", "collectionId", "date"])
    .where("id", "in", sourceIds)
    .execute();
  const readers = await readersOf(db, sourceIds);
  return {
    sources: sources.map((source) => ({ ...source, readers: readers.get(source.id) ?? [] })),
    chunkIds: chunks.map((chunk) => chunk.id),
  };
}

/** What an index needs of these chunks: stored terms, mentions and vectors, and no text. */
export async function indexRowsOf(store: Store, chunkIds: number[]) {
  const chosen = store.db.selectFrom("chunks").where("id", "in", chunkIds);
  return {
    chunks: await chosen
      .select(["id", "sourceId", "passageHash", "language", "terms", "mentions"])
      .orderBy("id")
      .execute(),
    embeddings: decoded(await embeddingRows(store).where("passageHash", "in", chosen.select("passageHash")).execute()),
  };
}

export async function changedEmbeddings(store: Store, revision: number) {
  return decoded(await embeddingRows(store).where("revision", ">", revision).execute());
}

function embeddingRows({ db, dialect }: Store) {
  return db
    .selectFrom("embeddings")
    .select(["model", "passageHash"])
    .$if(dialect === "sqlite", (query) => query.select("vector"));
}

function decoded(rows: { model: string; passageHash: string; vector?: Uint8Array | string }[]) {
  return rows.map(({ vector, ...row }) => ({
    ...row,
    // A copy, because a float view needs aligned bytes.
    vector: vector instanceof Uint8Array ? new Float32Array(new Uint8Array(vector).buffer) : undefined,
  }));
}
