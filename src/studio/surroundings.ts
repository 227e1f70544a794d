import type { Reader } from "../access/reader.ts";
import { MENTION_ROLES } from "../entities/mention.ts";
import type { Entity, EntityView } from "../entities/resolve/entity-view.ts";
import type { GraphIndex } from "../search/graph-index.ts";
import type { SearchDependencies } from "../search/retrieve.ts";
import { getChunks, type StoredChunk } from "../sources/read-sources.ts";
import type { Database } from "../store/store.ts";

const MOST_CHUNKS = 300;
const MOST_PER_ENTITY = 24;

/** One graph, as one reader sees it. */
export interface ReadersGraph {
  db: Database;
  reader: Reader;
  index: GraphIndex;
  /** By slot. */
  allowed: Uint8Array;
  entities: EntityView;
}

export async function openGraph(
  { store, indexes }: SearchDependencies,
  reader: Reader,
  graph: string,
): Promise<ReadersGraph> {
  const index = await indexes(graph);
  const { allowed, entities } = index.scope(reader, {});
  return { db: store.db, reader, index, allowed, entities };
}

/** The most telling chunks that mention these entities, in one query. A hub gets no more than any other. */
export async function chunksAround(
  { db, reader, index }: ReadersGraph,
  centres: Entity[],
  perEntity = Math.min(MOST_PER_ENTITY, Math.floor(MOST_CHUNKS / centres.length)),
): Promise<StoredChunk[]> {
  const centresIn = new Uint16Array(index.chunks.length);
  for (const { slots } of centres) for (const slot of slots.keys()) centresIn[slot] = (centresIn[slot] ?? 0) + 1;

  const ids = new Set(centres.flatMap((entity) => tellingChunkIds(index, entity, centresIn).slice(0, perEntity)));
  const chunks = await getChunks(db, reader, [...ids]);
  return [...ids].flatMap((id) => chunks.get(id) ?? []);
}

/** Every source's best chunk comes before any second one. The best joins most centres, and has the closest role. */
function tellingChunkIds(index: GraphIndex, { slots }: Entity, centresIn: Uint16Array): number[] {
  const ranked = [...slots]
    .flatMap(([slot, role]) => {
      const chunk = index.chunks[slot];
      return chunk ? { chunk, joins: centresIn[slot] ?? 0, distance: MENTION_ROLES.indexOf(role) } : [];
    })
    .sort((a, b) => b.joins - a.joins || a.distance - b.distance || a.chunk.id - b.chunk.id)
    .map(({ chunk }) => chunk);
  const bestOfEach = [...Map.groupBy(ranked, (chunk) => chunk.sourceId).values()].flatMap((chunks) => chunks[0] ?? []);
  return [...new Set([...bestOfEach, ...ranked])].map((chunk) => chunk.id);
}
