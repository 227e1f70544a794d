import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { EXTRACTOR_VERSION, extractMentions } from "../entities/extract/extract.ts";
import { encodeMentions } from "../entities/mention.ts";
import type { NamedDocument } from "../formats/reader.ts";
import { passageOf } from "../sources/chunk.ts";
import type { Collection } from "../sources/collections.ts";
import { keepReaders } from "../sources/kept-readers.ts";
import { revise } from "../sources/revision.ts";
import { deleteSources, findSourceIn, holds, type SourceDraft, saveSource } from "../sources/write-sources.ts";
import type { Database } from "../store/store.ts";
import { detectLanguage } from "../text/detect-language.ts";
import type { Document } from "../text/document.ts";
import { sha256 } from "../text/hash.ts";
import { ENGLISH } from "../text/languages.ts";
import { termsOf } from "../text/terms.ts";
import { chunkDocument } from "./chunker.ts";

/** Large enough to spread the cost of a commit, small enough to hold the write lock for a few milliseconds. */
const BATCH = { changes: 100, characters: 100_000 };
const LONGEST_TITLE = 300;

const reasons = z.array(z.object({ name: z.string(), reason: z.string() }));

export const ingestReport = z.object({
  added: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  removed: z.int(),
  skipped: reasons.describe("Left out on purpose"),
  failed: reasons,
});
export type IngestReport = z.infer<typeof ingestReport>;

type Change = (trx: Database, revision: number) => Promise<unknown>;

/** Writes one collection's changes in order, in short transactions, and keeps the count. */
export class SourceWriter {
  readonly report: IngestReport = { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: [], failed: [] };
  readonly #db: Database;
  readonly #collection: Collection;
  readonly #signal: AbortSignal;
  #changes: Change[] = [];
  #characters = 0;

  constructor(db: Database, collection: Collection, signal: AbortSignal) {
    this.#db = db;
    this.#collection = collection;
    this.#signal = signal;
  }

  async save(
    entry: NamedDocument,
    details: Pick<SourceDraft, "file" | "fileIdentity" | "url" | "modifiedAt" | "readers">,
  ): Promise<void> {
    const document = { ...entry.document, title: entry.document.title.slice(0, LONGEST_TITLE).toWellFormed() };
    const externalId = entry.externalId.normalize();
    let chunks: ReturnType<SourceDraft["chunks"]> | undefined;
    const draft: SourceDraft = {
      ...details,
      externalId,
      document,
      date: instantOf(entry.date),
      contentHash: sha256(JSON.stringify([document.text, document.blocks, document.links])),
      chunks: () => (chunks ??= indexedChunks(document, externalId)),
    };
    // Cutting and tokenising are done ahead, so that they hold no lock.
    const stored = await findSourceIn(this.#db, this.#collection.id, draft);
    if (!holds(stored, draft)) await draft.chunks();
    this.#characters += document.text.length;
    await this.add(async (trx, revision) => this.report[await saveSource(trx, revision, this.#collection, draft)]++);
  }

  async remove(sourceIds: string[]): Promise<void> {
    if (sourceIds.length === 0) return;
    this.report.removed += sourceIds.length;
    await this.add(async (trx, revision) => {
      if (this.#collection.kind === "path") await keepReaders(trx, this.#collection.id, sourceIds);
      await deleteSources(trx, revision, sourceIds);
    });
  }

  /** A change commits with those added before it, or later. */
  async add(change: Change): Promise<void> {
    this.#changes.push(change);
    if (this.#changes.length >= BATCH.changes || this.#characters >= BATCH.characters) await this.flush();
  }

  async flush(): Promise<void> {
    this.#signal.throwIfAborted();
    const changes = this.#changes;
    this.#changes = [];
    this.#characters = 0;
    if (changes.length === 0) return;
    await revise(this.#db, async (trx, revision) => {
      for (const change of changes) await change(trx, revision);
    });
    await nextTurn();
  }
}

async function indexedChunks(document: Document, externalId: string): ReturnType<SourceDraft["chunks"]> {
  const usual = (await detectLanguage(document.text)) ?? ENGLISH;
  const chunks = [];
  for (const chunk of chunkDocument(document)) {
    const language = (chunk.text.length > 150 && (await detectLanguage(chunk.text))) || usual;
    chunks.push({ ...chunk, language, terms: termsOf(passageOf(document.title, chunk), language) });
    if (chunks.length % 200 === 0) await nextTurn();
  }
  const mentions = extractMentions(document, externalId, chunks).map(encodeMentions);
  return chunks.map((chunk, at) => ({ ...chunk, mentions: mentions[at] ?? "[]", extractor: EXTRACTOR_VERSION }));
}

/** Only ISO dates are read: 01/02/2026 could be either month. */
function instantOf(date: string | undefined): string | undefined {
  const time = date && /^\d{4}-\d\d-\d\d/.test(date) ? Date.parse(date) : Number.NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}
