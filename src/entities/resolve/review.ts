import { z } from "zod";
import type { Reader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";
import { isLocation } from "../extract/link-targets.ts";
import { isAddress } from "../extract/stated-aliases.ts";
import { ENTITY_TYPES, type EntityType } from "../mention.ts";
import { keyOf } from "../name-key.ts";
import { countMerges, mergeCounts, openPairs, type SeenNames } from "./count-merges.ts";
import { visibleDecisions } from "./decide.ts";
import { labelFrom, type NamedChunks, typeOf, type Usage, usagesOf } from "./describe-entities.ts";
import type { Entity } from "./entity-view.ts";
import { compare, type Link, TIERS } from "./group-keys.ts";
import { DECISION_KINDS } from "./rulings.ts";

const LISTED = 50;

const type = z.enum(ENTITY_TYPES);
const name = z.object({ key: z.string(), label: z.string() });
const spelling = name.extend({
  variants: z.array(z.string()).describe("Other labels with the same key"),
  chunks: z.int(),
  joined: z
    .object({ to: z.string().describe("A key"), by: z.enum(TIERS), similarity: z.number().optional() })
    .nullable()
    .describe("Null for the first spelling"),
});
export const entityList = z.object({
  total: z.int(),
  entities: z.array(
    name.extend({ id: z.string(), type, chunks: z.int(), spellings: z.array(spelling) }).describe("Merge it by `key`"),
  ),
});
export const reviewState = z.object({
  merges: mergeCounts,
  pairs: z.array(z.object({ names: z.array(name.extend({ type, chunks: z.int() })), similarity: z.number() })),
  decisions: z.array(
    z.object({ id: z.int(), kind: z.enum(DECISION_KINDS), names: z.array(name), email: z.string(), at: z.string() }),
  ),
});

export interface Reviewing extends SeenNames, NamedChunks {
  reader: Reader;
}

export interface EntityQuery {
  text: string;
  type?: EntityType;
  /** Only those with several keys. */
  merged: boolean;
  limit: number;
  offset: number;
}

/** The most mentioned first. */
export async function listEntities(
  db: Database,
  seen: Reviewing,
  query: EntityQuery,
): Promise<z.infer<typeof entityList>> {
  const { names, view } = seen;
  const wanted = [keyOf(query.text) || query.text, query.text.toLowerCase()];
  const matches = (key: string) => wanted.some((text) => key.includes(text));
  const found = new Set<Entity>();
  for (const key of names.keys()) {
    const { keys } = view.groupOf(key);
    const entity =
      (!query.merged || keys.filter((one) => !isLocation(one)).length > 1) && keys.some(matches) && view.entityOf(key);
    if (entity) found.add(entity);
  }
  const all = [...found]
    .filter((entity) => !query.type || typeOf(seen, entity) === query.type)
    .sort((a, b) => b.slots.size - a.slots.size || compare(a.id, b.id));
  const page = all.slice(query.offset, query.offset + query.limit);
  const usages = await usagesOf(db, seen.reader, seen, page);
  const entities = page.flatMap((entity, at) => {
    const label = labelFrom(usages[at] ?? []);
    if (label === undefined) return [];
    const spellings = spellingsOf(seen, entity, usages[at] ?? []);
    const key = spellings[0]?.key ?? entity.id;
    return [{ id: entity.id, key, label, type: typeOf(seen, entity), chunks: entity.slots.size, spellings }];
  });
  return { total: all.length, entities };
}

/** The address or the commonest spelling first, and each other after the one that it was joined to. */
function spellingsOf({ view }: SeenNames, { id, keys }: Entity, usages: Usage[]): z.infer<typeof spelling>[] {
  const counted = new Map(keys.map((key) => [key, view.slotsOf([key]).size]));
  const weightOf = (key: string) =>
    isAddress({ key }) ? Number.MAX_SAFE_INTEGER : isLocation(key) ? -1 : (counted.get(key) ?? 0);
  const [first = id] = keys.toSorted((a, b) => weightOf(b) - weightOf(a));
  const ends = view.groupOf(id).joins.flatMap((link) => [
    { from: link.short, key: link.full, link },
    { from: link.full, key: link.short, link },
  ]);
  const leaving = Map.groupBy(ends, ({ from }) => from);
  const reached = new Map<string, { from: string; link: Link } | undefined>([[first, undefined]]);
  for (const from of reached.keys()) {
    for (const end of leaving.get(from) ?? []) if (!reached.has(end.key)) reached.set(end.key, end);
  }
  const byKey = Map.groupBy(usages, (usage) => usage.mention.key);
  const listed = [...reached].filter(([key, step]) => !isLocation(key) || step?.link.tier !== "alias");
  return listed.map(([key, step]) => {
    const own = byKey.get(key) ?? [];
    const label = labelOfKey(key, own);
    const labels = own.filter(({ mention }) => mention.role !== "link").map(({ mention }) => mention.label);
    return {
      key,
      label,
      variants: [...new Set(labels)].filter((other) => other !== label).sort(),
      chunks: counted.get(key) ?? 0,
      joined: step ? { to: step.from, by: step.link.tier, similarity: step.link.similarity } : null,
    };
  });
}

/** An address stands for itself, and so does an alias that is never written out. */
function labelOfKey(key: string, usages: Usage[]): string {
  const written = usages.filter(({ mention }) => mention.key === key && mention.role !== "link");
  return (!isAddress({ key }) && labelFrom(written)) || key;
}

/** The counts, the first pairs that await a decision, and the latest decisions. */
export async function reviewStateOf(db: Database, seen: Reviewing): Promise<z.infer<typeof reviewState>> {
  const { view } = seen;
  const decisions = (await visibleDecisions(db, seen)).slice(0, LISTED);
  const keys = decisions.flatMap(({ firstKey, secondKey }) => [firstKey, secondKey]);
  const alone = keys.map((key) => ({ id: key, keys: [key], slots: view.slotsOf([key]) }));
  const usages = await usagesOf(db, seen.reader, seen, alone);
  const nameOf = (key: string) => ({ key, label: labelOfKey(key, usages[keys.indexOf(key)] ?? []) });
  return {
    merges: await countMerges(db, seen),
    pairs: (await openPairs(db, seen)).slice(0, LISTED).map(({ spellings, similarity }) => ({
      names: spellings.map((one) => ({ ...one, chunks: view.slotsOf([one.key]).size })),
      similarity,
    })),
    decisions: decisions.map(({ id, kind, firstKey, secondKey, email, at }) => ({
      ...{ id, kind, email, at },
      names: [...new Set([firstKey, secondKey])].map(nameOf),
    })),
  };
}
