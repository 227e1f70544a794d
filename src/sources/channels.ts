import { mayRead, type Reader } from "../access/reader.ts";
import type { Database } from "../store/store.ts";
import type { Collection } from "./collections.ts";

/** What brings each kind of collection in, as the observability pages name it. */
export const CONNECTORS = { path: "folder", uploads: "upload" } as const satisfies Record<Collection["kind"], string>;
export type Connector = (typeof CONNECTORS)[Collection["kind"]];

/** Every collection. A folder's name is text from it, so only its readers get that. */
export async function listChannels(db: Database, reader: Reader) {
  const collections = await db.selectFrom("collections").selectAll().orderBy("kind").orderBy("name").execute();
  return collections.map(({ id, kind, name, readers }) => ({
    id,
    name: kind === "uploads" || mayRead(reader, JSON.parse(readers)) ? name : null,
    connector: CONNECTORS[kind],
  }));
}

export async function countPassages(db: Database, connector: Connector | undefined): Promise<number> {
  const counts = await db
    .selectFrom("sources")
    .innerJoin("collections", "collections.id", "sources.collectionId")
    .select(({ fn }) => ["kind", fn.sum("chunkCount").as("passages")])
    .groupBy("kind")
    .execute();
  return counts.reduce(
    (sum, { kind, passages }) => sum + (!connector || CONNECTORS[kind] === connector ? Number(passages) : 0),
    0,
  );
}
