import { type Reader, readableBy } from "../../access/reader.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import { decodeMentions, type EntityType, type Mention } from "../mention.ts";
import type { Entity } from "./entity-view.ts";
import { compare } from "./group-keys.ts";
import type { NameIndex } from "./name-index.ts";
import { pack, roleIn, typeIn } from "./postings.ts";

/** What is needed of a graph's index. */
export interface NamedChunks {
  names: NameIndex;
  /** By slot. */
  chunks: readonly ({ id: number } | undefined)[];
}

export interface DescribedEntity {
  id: string;
  label: string;
  type: EntityType;
}

/** One way in which one of an entity's keys is mentioned, and in how many chunks. */
export interface Usage {
  key: string;
  mention: Mention;
  chunks: number;
}

/** In the order given. An entity whose chunks the reader has just lost is left out. */
export async function describeEntities(
  db: Database,
  reader: Reader,
  index: NamedChunks,
  entities: Entity[],
): Promise<DescribedEntity[]> {
  const usages = await usagesOf(db, reader, index, entities);
  return entities.flatMap((entity, at) => {
    const label = labelFrom(usages[at] ?? []);
    return label === undefined ? [] : [{ id: entity.id, label, type: typeOf(index, entity) }];
  });
}

/** By entity. The index keeps no labels, so one chunk is read for each way of mentioning it. */
export async function usagesOf(
  db: Database,
  reader: Reader,
  index: NamedChunks,
  entities: Entity[],
): Promise<Usage[][]> {
  const samples = entities.map(({ keys, slots }) => keys.flatMap((key) => samplesOf(index, key, slots)));
  const mentions = new Map<number, Mention[]>();
  for (const ids of batchesOf([...new Set(samples.flat().map(({ chunkId }) => chunkId))], 10_000)) {
    const rows = await db
      .selectFrom("chunks")
      .innerJoin("sources", "sources.id", "chunks.sourceId")
      .select(["chunks.id", "mentions"])
      .where("chunks.id", "in", ids)
      .where(readableBy(reader))
      .execute();
    for (const row of rows) mentions.set(row.id, decodeMentions(row.mentions));
  }
  return samples.map((ofEntity) =>
    ofEntity.flatMap(({ key, packed, chunkId, chunks }) => {
      const mention = mentions
        .get(chunkId)
        ?.find((one) => (one.key === key || one.aliases?.includes(key)) && pack(one) === packed);
      return mention ? [{ key, mention, chunks }] : [];
    }),
  );
}

function samplesOf({ names, chunks }: NamedChunks, key: string, slots: Entity["slots"]) {
  const samples = new Map<number, { key: string; packed: number; chunkId: number; last: number; chunks: number }>();
  const postings = names.postingsOf(key);
  for (let at = 0; at < postings.length; at += 2) {
    const [slot, packed] = [postings[at] ?? 0, postings[at + 1] ?? 0];
    const chunk = chunks[slot];
    if (!chunk || !slots.has(slot)) continue;
    const sample = samples.get(packed);
    if (!sample) samples.set(packed, { key, packed, chunkId: chunk.id, last: slot, chunks: 1 });
    else if (sample.last !== slot) Object.assign(sample, { last: slot, chunks: sample.chunks + 1 });
  }
  return [...samples.values()];
}

/** A subject's, or else the fullest, and then the commonest. */
export function labelFrom(usages: Usage[]): string | undefined {
  const [best] = usages.toSorted(
    (a, b) =>
      standing(b.mention) - standing(a.mention) ||
      fullness(b.mention) - fullness(a.mention) ||
      b.chunks - a.chunks ||
      compare(a.mention.label, b.mention.label),
  );
  return best?.mention.label;
}

/** The most specific, then a subject's, then the commonest. */
export function typeOf(index: NamedChunks, { keys, slots }: Entity): EntityType {
  const [best] = keys
    .flatMap((key) => samplesOf(index, key, slots))
    .map(({ packed, chunks }) => ({ type: typeIn(packed), isSubject: roleIn(packed) === "subject", chunks }))
    .sort(
      (a, b) =>
        specificity(b.type) - specificity(a.type) ||
        Number(b.isSubject) - Number(a.isSubject) ||
        b.chunks - a.chunks ||
        compare(a.type, b.type),
    );
  return best?.type ?? "Other";
}

function standing({ role, label }: Mention): number {
  // A link's words are often "here", and a name reads better than an address or a handle.
  if (role === "link") return 0;
  if (label.includes("@")) return 1;
  return role === "subject" ? 3 : 2;
}

const fullness = ({ label }: Mention) => label.replace(/^the\s|[^\p{L}\p{N}]/giu, "").length;

const specificity = (type: EntityType) => (type === "Other" ? 0 : type === "Document" || type === "Code" ? 1 : 2);
