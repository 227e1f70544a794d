import type { Reader } from "../access/reader.ts";
import type { Embedder } from "../models/embedders.ts";
import { describeModel } from "../models/models.ts";
import { passageOf } from "../sources/chunk.ts";
import { getChunks, type StoredChunk } from "../sources/read-sources.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { ENGLISH } from "../text/languages.ts";
import { questionWords } from "../text/terms.ts";
import { inSpan } from "../traces/in-span.ts";
import { attempt } from "./attempt.ts";
import { findRows } from "./find-rows.ts";
import { blend, byScore, type Candidate, fuse } from "./fuse.ts";
import type { GraphIndex, Scope } from "./graph-index.ts";
import type { WeightedWord } from "./keyword-index.ts";
import type { SearchDependencies, SearchRequest, Stage } from "./retrieve.ts";
import type { Degradation } from "./shapes.ts";
import { topPositions } from "./top.ts";
import { similarities } from "./vector-search.ts";

const CANDIDATES_PER_ARM = 100;
const RERANK_DEPTH = 20;

export interface Ranked extends Candidate {
  slot: number;
  score: number;
  /** Null where the reranker has no say. */
  logit: number | null;
}

/** Times the stages of one search, and collects what they had to do without. */
export class StageLog {
  readonly degraded: Degradation[] = [];
  readonly timingsMs: Record<string, number> = {};

  async run<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
    const start = performance.now();
    const result = await inSpan(name, work);
    this.timingsMs[name] = Math.round((performance.now() - start) * 10) / 10;
    return result;
  }
}

/** Passages ranked one at a time against the question, and what was learnt on the way. */
export interface TextRanking {
  question: string;
  language: string;
  words: WeightedWord[];
  index: GraphIndex;
  scope: Scope;
  /** By slot. */
  bm25: Float32Array;
  /** The slots that keywords rank highest, best first, and those that vectors do. */
  matching: number[];
  nearest: number[];
  /** The question's, by the embedder's name. */
  vectors: Map<string, Float32Array>;
  /** Best first. */
  ranked: Ranked[];
  /** The table chunks in which one row holds the whole question. */
  rowSlots: number[];
  /** By slot. Null if the database refused it. */
  chunks: Map<number, StoredChunk | null>;
  /** Adds to `chunks`, in one query. The database has the last word on what may be read. */
  read(slots: number[]): Promise<void>;
  /** Whether another search has since caught the index up with an edit or a deletion. */
  isOutdated(): boolean;
}

export async function rankByText(
  dependencies: SearchDependencies,
  reader: Reader,
  { graph, question, filter = {}, stages }: Omit<SearchRequest, "top"> & { stages: readonly Stage[] },
  log: StageLog,
): Promise<TextRanking> {
  const { store, models } = dependencies;
  const { index, removed, scope, language } = await log.run("index", async () => {
    const index = await dependencies.indexes(graph);
    return {
      index,
      removed: index.removed,
      scope: index.scope(reader, filter),
      language: (await detectLanguage(question)) ?? ENGLISH,
    };
  });

  const { words, bm25, matching } = await log.run("keywords", () => {
    const words = scope.keywords.weigh(questionWords(question, [...scope.languages.keys()].sort(), language));
    const bm25 = scope.keywords.score(stages.includes("keywords") ? words : []);
    return { words, bm25, matching: topPositions(bm25, CANDIDATES_PER_ARM, 0, index.chunks) };
  });
  const bestBm25 = bm25[matching[0] ?? -1] ?? 1;

  const vectors: TextRanking["vectors"] = new Map();
  const measured = new Map<number, Pick<Candidate, "cosine" | "vectorWeight">>();
  await log.run("vectors", async () => {
    if (!stages.includes("vectors")) return;
    for (const embedder of readyEmbedders(dependencies, scope, language, log.degraded)) {
      const vector = await attempt("embeddings", log.degraded, () => models.embedQuestion(embedder, question));
      if (!vector) continue;
      vectors.set(embedder.name, vector);
      const query = { model: embedder.name, vector, allowed: scope.allowed, limit: CANDIDATES_PER_ARM, also: matching };
      for (const [slot, cosine] of await similarities(store, index, query))
        measured.set(slot, { cosine, vectorWeight: embedder.weight });
    }
  });
  const fused = fuse(
    [...new Set([...matching, ...measured.keys()])].flatMap((slot) => {
      const passageHash = index.chunks[slot]?.passageHash;
      const vector = measured.get(slot) ?? { cosine: null, vectorWeight: 0 };
      const logit = null as number | null;
      return passageHash ? { slot, passageHash, keywords: (bm25[slot] ?? 0) / bestBm25, ...vector, logit } : [];
    }),
  );

  const nearest = fused
    .flatMap((one) => (one.cosine === null ? [] : { ...one, score: one.cosine }))
    .sort(byScore)
    .slice(0, CANDIDATES_PER_ARM)
    .map(({ slot }) => slot);

  const chunks: TextRanking["chunks"] = new Map();
  async function read(slots: number[]): Promise<void> {
    const wanted = slots
      .filter((slot) => !chunks.has(slot))
      .map((slot) => ({ slot, id: index.chunks[slot]?.id ?? -1 }));
    const found = await getChunks(
      store.db,
      reader,
      wanted.map(({ id }) => id),
    );
    for (const { slot, id } of wanted) chunks.set(slot, found.get(id) ?? null);
  }

  const first = fused.slice(0, RERANK_DEPTH);
  await read(first.map(({ slot }) => slot));
  await log.run("reranker", async () => {
    const english = first.flatMap((candidate) => {
      const chunk = chunks.get(candidate.slot);
      return chunk?.language === ENGLISH ? { candidate, passage: passageOf(chunk.title, chunk) } : [];
    });
    if (language !== ENGLISH || english.length === 0 || !stages.includes("reranker")) return;
    const passages = english.map(({ passage }) => passage);
    const logits = await attempt("reranker", log.degraded, () => models.rerank(question, passages));
    for (const [at, { candidate }] of english.entries()) candidate.logit = logits?.[at] ?? null;
  });

  const ranking = {
    question,
    language,
    words,
    index,
    scope,
    bm25,
    matching,
    nearest,
    vectors,
    ranked: blend(fused, RERANK_DEPTH),
    chunks,
    read,
    isOutdated: () => index.removed > removed,
  };
  return { ...ranking, rowSlots: stages.includes("keywords") ? await findRows(ranking) : [] };
}

/** The embedders that can read the question and have passages to search. Says which passages are still waiting. */
function readyEmbedders(
  { models }: SearchDependencies,
  scope: Scope,
  language: string,
  degraded: Degradation[],
): Embedder[] {
  const groups = Map.groupBy(scope.languages, ([language]) => models.embedders.forLanguage(language));
  return [...groups].flatMap(([embedder, counts]) => {
    if (!embedder || !models.embedders.reads(embedder, language)) return [];
    const total = counts.reduce((sum, [, { chunks }]) => sum + chunks, 0);
    const embedded = counts.reduce((sum, [, count]) => sum + count.embedded, 0);
    if (embedded < total) {
      const status = models.local
        .status()
        .find(({ model, state }) => model === embedder.localModel && state !== "ready");
      const remedy = status
        ? describeModel(status)
        : `"tracepilot serve", "worker" or "ingest" embeds them with ${embedder.name}.`;
      const reason = `${total - embedded} of ${total} passages are not embedded yet, and are found by keywords only. ${remedy}`;
      degraded.push({ stage: "embeddings", reason });
    }
    return embedded > 0 ? embedder : [];
  });
}
