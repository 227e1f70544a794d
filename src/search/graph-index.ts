import { mayRead, type Reader } from "../access/reader.ts";
import { decodeMentions, type EntityType, isAbout } from "../entities/mention.ts";
import { EntityView } from "../entities/resolve/entity-view.ts";
import { NameIndex } from "../entities/resolve/name-index.ts";
import { KeywordIndex, type KeywordView } from "./keyword-index.ts";
import type { SearchFilter } from "./shapes.ts";

export interface IndexedSource {
  id: string;
  collectionId: string;
  date: string;
  readers: string[];
}

export interface IndexedChunk {
  id: number;
  sourceId: string;
  passageHash: string;
  language: string;
  /** The names of what its source is about. */
  subjects: string[];
  subjectType: EntityType | undefined;
  /** The embedder whose vector the chunk has. */
  embeddedBy?: string;
  /** Absent on PostgreSQL, which searches the vectors itself. */
  vector?: Float32Array;
}

type ChunkRow = Omit<IndexedChunk, "subjects" | "subjectType"> & { terms: string; mentions: string };

/** One graph's chunks in memory, each in a numbered slot. A cache of the database, never the truth. */
export class GraphIndex {
  revision = 0;
  readonly keywords = new KeywordIndex();
  readonly names = new NameIndex();
  /** By slot; undefined once removed. */
  readonly chunks: (IndexedChunk | undefined)[] = [];
  readonly #sources = new Map<string, IndexedSource & { slots: number[] }>();
  readonly #byPassage = new Map<string, IndexedChunk[]>();
  #removed = 0;

  /** How many slots have been emptied. */
  get removed(): number {
    return this.#removed;
  }

  /** Removed slots are never reused, so past this point loading afresh is the cheaper way to go on. */
  get isMostlyRemoved(): boolean {
    return this.#removed > 1000 && this.#removed > this.chunks.length / 2;
  }

  addSource(source: IndexedSource): void {
    this.#sources.set(source.id, { ...source, slots: [] });
  }

  addChunk({ terms, mentions: stored, ...row }: ChunkRow): void {
    const source = this.#sources.get(row.sourceId);
    // Its source was deleted between the two reads.
    if (!source) return;
    const mentions = decodeMentions(stored);
    const subjects = mentions.filter(({ role }) => isAbout(role));
    const chunk = { ...row, subjects: subjects.map(({ label }) => label), subjectType: subjects[0]?.type };
    const slot = this.chunks.push(chunk) - 1;
    source.slots.push(slot);
    this.keywords.add(slot, terms.split(" "));
    this.names.add(slot, mentions);
    const twins = this.#byPassage.get(chunk.passageHash);
    if (twins) twins.push(chunk);
    else this.#byPassage.set(chunk.passageHash, [chunk]);
  }

  remove(sourceId: string): void {
    for (const slot of this.#sources.get(sourceId)?.slots ?? []) {
      const chunk = this.chunks[slot];
      if (!chunk) continue;
      const twins = this.withPassage(chunk.passageHash);
      twins.splice(twins.indexOf(chunk), 1);
      if (twins.length === 0) this.#byPassage.delete(chunk.passageHash);
      this.chunks[slot] = undefined;
      this.#removed++;
    }
    this.#sources.delete(sourceId);
  }

  slotsOf(sourceId: string): readonly number[] {
    return this.#sources.get(sourceId)?.slots ?? [];
  }

  withPassage(passageHash: string): IndexedChunk[] {
    return this.#byPassage.get(passageHash) ?? [];
  }

  /** What one search may look at. Every arm ranks within it, so a narrow reader still gets a full list. */
  scope(reader: Reader, { collectionIds, sourceIds, from, to }: SearchFilter): Scope {
    const allowed = new Uint8Array(this.chunks.length);
    const languages: Scope["languages"] = new Map();
    for (const source of this.#sources.values()) {
      if (collectionIds?.length && !collectionIds.includes(source.collectionId)) continue;
      if (sourceIds?.length && !sourceIds.includes(source.id)) continue;
      if ((from && source.date < from) || (to && source.date.slice(0, to.length) > to)) continue;
      if (!mayRead(reader, source.readers)) continue;
      for (const slot of source.slots) {
        const chunk = this.chunks[slot];
        if (!chunk) continue;
        allowed[slot] = 1;
        const counts = languages.get(chunk.language) ?? { chunks: 0, embedded: 0 };
        if (counts.chunks++ === 0) languages.set(chunk.language, counts);
        if (chunk.embeddedBy) counts.embedded++;
      }
    }
    return {
      allowed,
      languages,
      keywords: this.keywords.within(allowed),
      entities: new EntityView(this.names, allowed),
    };
  }
}

export interface Scope {
  /** By slot. */
  allowed: Uint8Array;
  languages: Map<string, { chunks: number; embedded: number }>;
  keywords: KeywordView;
  entities: EntityView;
}
