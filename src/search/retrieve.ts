import type { Reader } from "../access/reader.ts";
import { messageOf } from "../errors.ts";
import { describeModel, type Models } from "../models/models.ts";
import { passageOf } from "../sources/chunk.ts";
import { getChunks, type StoredChunk } from "../sources/read-sources.ts";
import type { Store } from "../store/store.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { ENGLISH } from "../text/languages.ts";
import { questionWords } from "../text/terms.ts";
import { inSpan, joiningTracer, SPANS } from "../traces/in-span.ts";
import { describeHits } from "./describe-hits.ts";
import { blend, type Candidate, fuse } from "./fuse.ts";
import type { GraphIndex, Scope } from "./graph-index.ts";
import type { Indexes } from "./indexes.ts";
import type { WeightedWord } from "./keyword-index.ts";
import { preferCurrent } from "./prefer-current.ts";
import type { Degradation, SearchFilter } from "./shapes.ts";
import { topPositions } from "./top.ts";
import { similarities } from "./vector-search.ts";

const CANDIDATES_PER_ARM = 100;
const RERANK_DEPTH = 20;

export interface SearchDependencies {
  store: Store;
  models: Models;
  indexes: Indexes;
}

export const STAGES = ["keywords", "vectors", "reranker", "chains"] as const;
export type Stage = (typeof STAGES)[number];

export interface SearchRequest {
  graph: string;
  question: string;
  top: number;
  filter?: SearchFilter;
  /** All of them, unless a comparison leaves some out. */
  stages?: readonly Stage[];
}

export interface Hit extends Candidate {
  chunk: StoredChunk;
  score: number;
  /** Null where the reranker has no say. */
  logit: number | null;
}

export interface Retrieval {
  hits: Hit[];
  words: WeightedWord[];
  /** The question's language. */
  language: string;
  degraded: Degradation[];
  timingsMs: Record<string, number>;
}

export function retrieve(dependencies: SearchDependencies, reader: Reader, request: SearchRequest): Promise<Retrieval> {
  const attributes = { query: request.question, topK: request.top, graph: request.graph };
  // Ended by hand, because the SDK would otherwise record a retrieval's whole result, with the text of every hit.
  const span = joiningTracer.startSpan(SPANS.retrieve, { type: "retrieval", attributes });
  return span
    .activate(() => rank(dependencies, reader, request))
    .then(
      (retrieval) => {
        span.setAttributes(describeHits(retrieval)).end();
        return retrieval;
      },
      (error: unknown) => {
        span.fail(error);
        throw error;
      },
    );
}

async function rank(dependencies: SearchDependencies, reader: Reader, request: SearchRequest): Promise<Retrieval> {
  const { store, models } = dependencies;
  const { question, stages = STAGES } = request;
  const degraded: Degradation[] = [];
  const timingsMs: Record<string, number> = {};
  const stage = async <Result>(name: string, work: () => Result): Promise<Awaited<Result>> => {
    const start = performance.now();
    const result = await inSpan(name, work);
    timingsMs[name] = Math.round((performance.now() - start) * 10) / 10;
    return result;
  };

  const { index, scope, language } = await stage("index", async () => {
    const index = await dependencies.indexes(request.graph);
    return {
      index,
      scope: index.scope(reader, request.filter ?? {}),
      language: (await detectLanguage(question)) ?? ENGLISH,
    };
  });

  const { words, bm25, matching } = await stage("keywords", () => {
    const words = index.keywords.weigh(questionWords(question, [...scope.languages.keys()].sort(), language));
    const bm25 = index.keywords.score(stages.includes("keywords") ? words : [], scope.allowed);
    return { words, bm25, matching: topPositions(bm25, CANDIDATES_PER_ARM, 0) };
  });
  const bestBm25 = bm25[matching[0] ?? -1] ?? 1;

  const nearest = await stage("vectors", () =>
    stages.includes("vectors")
      ? vectorArm(dependencies, { index, scope, question, language, also: matching }, degraded)
      : new Map(),
  );
  const fused = fuse(
    [...new Set([...matching, ...nearest.keys()])].flatMap((slot) => {
      const chunk = index.chunks[slot];
      const vector = nearest.get(slot) ?? { cosine: null, vectorWeight: 0 };
      return chunk
        ? { chunkId: chunk.id, passageHash: chunk.passageHash, keywords: (bm25[slot] ?? 0) / bestBm25, ...vector }
        : [];
    }),
  ).slice(0, Math.max(request.top, RERANK_DEPTH));

  // The database has the last word on what may be read.
  const chunks = await getChunks(
    store.db,
    reader,
    fused.map((candidate) => candidate.chunkId),
  );
  const hits = fused.flatMap((candidate): Hit[] => {
    const chunk = chunks.get(candidate.chunkId);
    return chunk ? [{ ...candidate, chunk, logit: null }] : [];
  });
  const english = hits.slice(0, RERANK_DEPTH).filter((hit) => language === ENGLISH && hit.chunk.language === ENGLISH);
  await stage("reranker", async () => {
    if (english.length === 0 || !stages.includes("reranker")) return;
    const passages = english.map(({ chunk }) => passageOf(chunk.title, chunk));
    const logits = await attempt("reranker", degraded, () => models.rerank(question, passages));
    for (const [at, hit] of english.entries()) hit.logit = logits?.[at] ?? null;
  });

  return { hits: preferCurrent(blend(hits, RERANK_DEPTH)).slice(0, request.top), words, language, degraded, timingsMs };
}

async function vectorArm(
  { store, models }: SearchDependencies,
  search: { index: GraphIndex; scope: Scope; question: string; language: string; also: number[] },
  degraded: Degradation[],
): Promise<Map<number, Pick<Candidate, "cosine" | "vectorWeight">>> {
  const nearest = new Map<number, Pick<Candidate, "cosine" | "vectorWeight">>();
  for (const [embedder, counts] of Map.groupBy(search.scope.languages, ([language]) =>
    models.embedders.forLanguage(language),
  )) {
    if (!embedder || !models.embedders.reads(embedder, search.language)) continue;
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
    const vector =
      embedded > 0 && (await attempt("embeddings", degraded, () => models.embedQuestion(embedder, search.question)));
    if (!vector) continue;
    const query = {
      model: embedder.name,
      vector,
      allowed: search.scope.allowed,
      limit: CANDIDATES_PER_ARM,
      also: search.also,
    };
    for (const [slot, cosine] of await similarities(store, search.index, query))
      nearest.set(slot, { cosine, vectorWeight: embedder.weight });
  }
  return nearest;
}

/** Runs a stage that the reply can do without, and records why if it has to. */
export async function attempt<Result>(
  stage: Degradation["stage"],
  degraded: Degradation[],
  run: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await run();
  } catch (error) {
    if (!degraded.some((known) => known.stage === stage && known.reason === messageOf(error)))
      degraded.push({ stage, reason: messageOf(error) });
    return undefined;
  }
}
