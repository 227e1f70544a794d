import type { StoredChunk } from "../sources/read-sources.ts";
import type { Range } from "../text/document.ts";
import { decodeMentions, type Mention, type MentionRole } from "./mention.ts";
import type { EntityView } from "./resolve/entity-view.ts";

/** What one source's word is worth, by how near the two names stand. Set by hand: only the order is claimed. */
const STRENGTH = { sentence: 0.8, subject: 0.7, chunk: 0.3 };
/** Pairs grow with the square of this, and a longer list of names says little about any two of them. */
const MOST_PER_CHUNK = 24;
/** These speak for a whole source, so they bear on every name in its text. */
const FRAMING: MentionRole[] = ["subject", "lead", "author"];

/** What one chunk says about two entities. */
export interface Witness {
  fromId: string;
  toId: string;
  /** The mentions of the two, in that order. */
  mentions: [Mention, Mention];
  nearness: keyof typeof STRENGTH;
  strength: number;
  chunk: StoredChunk;
  /** The sentence that shows it best, in the chunk's text. */
  sentence: Range;
}

export interface Relation extends Omit<Witness, "strength"> {
  confidence: number;
}

interface Named {
  id: string;
  mentions: { mention: Mention; unit: Range | undefined }[];
}

/** The relations that these chunks bear out, surest first. In a crowded chunk, `preferred` entities are kept. */
export function relationsIn(chunks: StoredChunk[], entities: EntityView, preferred: Set<string>): Relation[] {
  const witnesses = chunks.flatMap((chunk) => {
    const named = namedIn(chunk, entities)
      .sort((a, b) => Number(preferred.has(b.id)) - Number(preferred.has(a.id)))
      .slice(0, MOST_PER_CHUNK);
    return named.flatMap((one, at) => named.slice(at + 1).map((other) => witnessOf(chunk, one, other)));
  });
  const pairs = Map.groupBy(witnesses, ({ fromId, toId }) => [fromId, toId].sort().join("\n"));
  return [...pairs.values()].flatMap(relationOf).sort((a, b) => b.confidence - a.confidence);
}

function namedIn(chunk: StoredChunk, entities: EntityView): Named[] {
  const byEntity = Map.groupBy(decodeMentions(chunk.mentions), ({ key }) => entities.entityOf(key)?.id);
  return [...byEntity].flatMap(([id, mentions]) =>
    id === undefined ? [] : { id, mentions: mentions.map((mention) => ({ mention, unit: unitOf(chunk, mention) })) },
  );
}

function unitOf(chunk: StoredChunk, { start, end }: Mention): Range | undefined {
  return start < end ? chunk.units.find((unit) => unit.start <= start && start < unit.end) : undefined;
}

function witnessOf(chunk: StoredChunk, one: Named, other: Named): Witness {
  const ways = one.mentions.flatMap((first) =>
    other.mentions.map((second): Witness => {
      const [a, b] = [
        { id: one.id, ...first },
        { id: other.id, ...second },
      ];
      const [from, to] = orderOf(a.mention) <= orderOf(b.mention) ? [a, b] : [b, a];
      const isFramed = FRAMING.includes(from.mention.role);
      const nearness = from.unit && from.unit === to.unit ? "sentence" : isFramed ? "subject" : "chunk";
      return {
        fromId: from.id,
        toId: to.id,
        mentions: [from.mention, to.mention],
        nearness,
        strength: STRENGTH[nearness] * Math.min(from.mention.confidence, to.mention.confidence),
        chunk,
        sentence: to.unit ?? from.unit ?? chunk.units[0] ?? { start: 0, end: chunk.text.length },
      };
    }),
  );
  return ways.reduce((best, way) => (way.strength > best.strength ? way : best));
}

/** A relation runs from what frames the source, or else from the earlier name. */
function orderOf({ role, start }: Mention): number {
  return FRAMING.includes(role) ? FRAMING.indexOf(role) - FRAMING.length : start;
}

/** Each independent source takes its share off the remaining doubt. One that repeats another's sentence is a copy. */
function relationOf(witnesses: Witness[]): Relation[] {
  const sources = new Set<string>();
  const sentences = new Set<string>();
  let doubt = 1;
  for (const { chunk, sentence, strength } of witnesses.sort((a, b) => b.strength - a.strength)) {
    const text = chunk.text.slice(sentence.start, sentence.end);
    if (!sources.has(chunk.sourceId) && !sentences.has(text)) doubt *= 1 - strength;
    sources.add(chunk.sourceId);
    sentences.add(text);
  }
  const confidence = Math.round((1 - doubt) * 1000) / 1000;
  return witnesses.slice(0, 1).map(({ strength: _, ...best }) => ({ ...best, confidence }));
}
