import { sql } from "kysely";
import { encodeVector } from "../sources/embeddings.ts";
import type { Store } from "../store/store.ts";
import type { GraphIndex } from "./graph-index.ts";
import { topPositions } from "./top.ts";

export interface VectorQuery {
  model: string;
  vector: Float32Array;
  allowed: Uint8Array;
  /** How many of the nearest are wanted; 0 saves the search. */
  limit: number;
  /** Slots whose similarity is wanted even if they are not among the nearest. */
  also: number[];
}

/** Cosine by slot. Exact in both stores: the filter comes first, so no allowed chunk is missed. */
export async function similarities(store: Store, index: GraphIndex, query: VectorQuery): Promise<Map<number, number>> {
  return store.dialect === "postgres" ? withPgvector(store, index, query) : inMemory(index, query);
}

function inMemory({ chunks }: GraphIndex, { model, vector, allowed, limit, also }: VectorQuery): Map<number, number> {
  const cosineAt = (slot: number) => {
    const chunk = allowed[slot] ? chunks[slot] : undefined;
    return chunk?.vector && chunk.embeddedBy === model ? dot(chunk.vector, vector) : Number.NEGATIVE_INFINITY;
  };
  const cosines = new Float32Array(limit > 0 ? allowed.length : 0);
  for (let slot = 0; slot < cosines.length; slot++) cosines[slot] = cosineAt(slot);
  const slots = [...topPositions(cosines, limit, Number.NEGATIVE_INFINITY, chunks), ...also];
  return new Map(slots.map((slot) => [slot, cosineAt(slot)] as const).filter(([, cosine]) => Number.isFinite(cosine)));
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

async function withPgvector({ db }: Store, { chunks }: GraphIndex, query: VectorQuery): Promise<Map<number, number>> {
  const slotsById = new Map<number, number>();
  for (const slot of query.limit > 0 ? chunks.keys() : query.also) {
    const chunk = chunks[slot];
    if (query.allowed[slot] && chunk?.embeddedBy === query.model) slotsById.set(chunk.id, slot);
  }
  const distance = sql<number>`vector <#> ${encodeVector("postgres", query.vector)}::vector`;
  const nearestAmong = (ids: number[], limit: number) =>
    limit === 0
      ? []
      : db
          .selectFrom("chunks")
          .innerJoin("embeddings", "embeddings.passageHash", "chunks.passageHash")
          .select(["chunks.id", distance.as("distance")])
          .where("model", "=", query.model)
          .where(sql<boolean>`chunks.id = any(${ids})`)
          .orderBy("distance")
          .orderBy("chunks.passageHash")
          .limit(limit)
          .execute();
  const alsoIds = query.also.flatMap((slot) => chunks[slot]?.id ?? []).filter((id) => slotsById.has(id));
  const rows = await Promise.all([
    nearestAmong([...slotsById.keys()], query.limit),
    nearestAmong(alsoIds, alsoIds.length),
  ]);
  return new Map(rows.flat().map((row) => [slotsById.get(row.id) ?? -1, -row.distance]));
}
