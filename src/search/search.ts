import type { Reader } from "../access/reader.ts";
import { passageOf } from "../sources/chunk.ts";
import { currentTraceId } from "../traces/in-span.ts";
import type { WeightedWord } from "./keyword-index.ts";
import { placeOf } from "./place.ts";
import { type Hit, type Retrieval, retrieve, type SearchDependencies, type SearchRequest } from "./retrieve.ts";
import type { SearchResponse, SearchResult } from "./shapes.ts";
import { snippetOf } from "./snippet.ts";

export async function search(
  dependencies: SearchDependencies,
  reader: Reader,
  request: SearchRequest,
): Promise<SearchResponse> {
  return responseOf(await retrieve(dependencies, reader, request));
}

export function responseOf({ hits, words, degraded, timingsMs }: Retrieval): SearchResponse {
  const scores = hits.map((hit) => ({
    chunkId: String(hit.chunkId),
    keywords: rounded(hit.keywords),
    vector: hit.cosine && rounded(hit.cosine),
    reranker: hit.logit && rounded(hit.logit),
    text: rounded(hit.score),
    graph: 0,
  }));
  return {
    results: hits.map((hit) => resultOf(hit, words)),
    nodes: [],
    context: contextOf(hits),
    traceLog: {
      intent: { type: "semantic", alpha: 1, beta: 0, decidedBy: "signals", markers: [] },
      terms: words.map(({ word }) => word),
      executionPath: { keywordSeeds: [], vectorSeeds: [], linkedSeeds: [], chain: [], graphHops: [] },
      scores,
      withoutGraph: hits.map((hit) => resultOf(hit, words)),
      metrics: { totalNodesEvaluated: hits.length, chainsScored: 0, hubsThrottled: 0 },
      timingsMs,
    },
    traceId: currentTraceId(),
    degraded,
  };
}

export function resultOf({ chunk, score }: Hit, words: WeightedWord[]): SearchResult {
  return {
    ...placeOf(chunk, { start: 0, end: chunk.text.length }),
    text: chunk.text,
    score: rounded(score),
    snippet: snippetOf(chunk, words),
  };
}

export function contextOf(hits: Pick<Hit, "chunk">[]): string {
  return hits.map(({ chunk }, at) => `[${at + 1}] ${passageOf(chunk.title, chunk)}`).join("\n\n");
}

function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}
