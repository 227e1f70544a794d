import { sql } from "kysely";
import { encodeVector } from "../sources/embeddings.ts";
import type { Store } from "../store/store.ts";
import type { GraphIndex } from "./graph-index.ts";
import { topPositions } from "./top.ts";

export interface VectorQuery {
  model: string;
  vector: Float32Array;
  allowed: Uint8Array;
  limit: number;
  /** Slots whose similarity is wanted even if they are not among the nearest. */
  also: number[];
}

/** Cosine by slot. Exact in both stores: the filter comes first, so no allowed chunk is missed. */
export async function similarities(store: Store, index: GraphIndex, query: VectorQuery): Promise<Map<number, number>> {
  return store.dialect === "postgres" ? withPgvector(store, index, query) : inMemory(index, query);
}

function inMemory({ chunks }: GraphIndex, { model, vector, allowed, limit, also }: VectorQuery): Map<number, number> {
  const cosines = new Float32Array(allowed.length).fill(Number.NEGATIVE_INFINITY);
  for (let slot = 0; slot < allowed.length; slot++) {
    const chunk = allowed[slot] ? chunks[slot] : undefined;
    if (chunk?.vector && chunk.embeddedBy === model) cosines[slot] = dot(chunk.vector, vector);
  }
  const slots = [...topPositions(cosines, limit, Number.NEGATIVE_INFINITY), ...also];
  return new Map(
    slots.map((slot) => [slot, cosines[slot] ?? Number.NaN] as const).filter(([, cosine]) => Number.isFinite(cosine)),
  );
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

async function withPgvector({ db }: Store, { chunks }: GraphIndex, query: VectorQuery): Promise<Map<number, number>> {
  const slotsById = new Map<number, number>();
  chunks.forEach((chunk, slot) => {
    if (query.allowed[slot] && chunk?.embeddedBy === query.model) slotsById.set(chunk.id, slot);
  });
  const distance = sql<number>`vector <#> ${encodeVector("postgres", query.vector)}::vector`;
  const nearestAmong = (ids: number[], limit: number) =>
    db
      .selectFrom("chunks")
      .innerJoin("embeddings", "embeddings.passageHash", "chunks.passageHash")
      .select(["chunks.id", distance.as("distance")])
      .where("model", "=", query.model)
      .where(sql<boolean>`chunks.id = any(${ids})`)
      .orderBy("distance")
      .limit(limit)
      .execute();
  const alsoIds = query.also.flatMap((slot) => chunks[slot]?.id ?? []).filter((id) => slotsById.has(id));
  const rows = await Promise.all([
    nearestAmong([...slotsById.keys()], query.limit),
    nearestAmong(alsoIds, alsoIds.length),
  ]);
  return new Map(rows.flat().map((row) => [slotsById.get(row.id) ?? -1, -row.distance]));
}

/** By slot, for the chunks that have one. */
export async function vectorsAt(
  { db, dialect }: Store,
  { chunks }: GraphIndex,
  slots: number[],
): Promise<Map<number, Float32Array>> {
  const embedded = slots.filter((slot) => chunks[slot]?.embeddedBy);
  if (dialect === "sqlite" || embedded.length === 0)
    return new Map(embedded.map((slot) => [slot, chunks[slot]?.vector ?? new Float32Array()]));
  const rows = await db
    .selectFrom("embeddings")
    .select(["model", "passageHash", sql<Buffer>`vector_send(vector)`.as("bytes")])
    .where(sql<boolean>`"passageHash" = any(${embedded.map((slot) => chunks[slot]?.passageHash)})`)
    .execute();
  // pgvector sends four bytes of header, and then big-endian floats.
  const vectors = new Map(
    rows.map(({ model, passageHash, bytes }) => [
      model + passageHash,
      new Float32Array(new Uint8Array(bytes.subarray(4).swap32()).buffer),
    ]),
  );
  return new Map(
    embedded.flatMap((slot) => {
      const vector = vectors.get(`${chunks[slot]?.embeddedBy}${chunks[slot]?.passageHash}`);
      return vector ? [[slot, vector]] : [];
    }),
  );
}
