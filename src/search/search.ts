import type { Reader } from "../access/reader.ts";
import { passageOf } from "../sources/chunk.ts";
import { currentTraceId } from "../traces/in-span.ts";
import type { Hit } from "./hits.ts";
import type { WeightedWord } from "./keyword-index.ts";
import { passageLabelOf } from "./location.ts";
import { placeOf } from "./place.ts";
import { type Retrieval, retrieve, type SearchDependencies, type SearchRequest } from "./retrieve.ts";
import type { SearchResponse, SearchResult } from "./shapes.ts";
import { snippetOf } from "./snippet.ts";
import type { TraceLog } from "./trace-shapes.ts";

export async function search(
  dependencies: SearchDependencies,
  reader: Reader,
  request: SearchRequest,
): Promise<SearchResponse> {
  return responseOf(await retrieve(dependencies, reader, request));
}

export function responseOf(retrieval: Retrieval): SearchResponse {
  const { hits, words, nodes, degraded } = retrieval;
  return {
    results: hits.map((hit) => resultOf(hit, words)),
    nodes: nodes.map((node) => ({ ...node, score: rounded(node.score) })),
    context: contextOf(hits),
    traceLog: traceLogOf(retrieval),
    traceId: currentTraceId(),
    degraded,
  };
}

function traceLogOf({
  hits,
  intent,
  words,
  seeds,
  named,
  chain,
  hops,
  withoutGraph,
  metrics,
  timingsMs,
}: Retrieval): TraceLog {
  const idOf = ({ chunk }: Hit) => String(chunk.id);
  const among = (slots: number[]) => hits.filter(({ slot }) => slots.includes(slot)).map(idOf);
  return {
    intent,
    terms: words.map(({ word }) => word),
    executionPath: {
      keywordSeeds: among(seeds.keywords),
      vectorSeeds: among(seeds.vectors),
      linkedSeeds: named.map(idOf),
      chain: chain.map(idOf),
      graphHops: hops,
    },
    scores: hits.map((hit) => ({
      chunkId: idOf(hit),
      keywords: rounded(hit.keywords),
      vector: hit.cosine && rounded(hit.cosine),
      reranker: hit.logit && rounded(hit.logit),
      text: rounded(hit.text),
      graph: rounded(hit.graph),
    })),
    withoutGraph: withoutGraph.map(({ chunk, score }) => ({
      ...placeOf(chunk, { start: 0, end: chunk.text.length }),
      score: rounded(score),
    })),
    metrics,
    timingsMs,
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

function contextOf(hits: Hit[]): string {
  const passages = hits.map(({ chunk }, at) => {
    const label = passageLabelOf(chunk);
    return `[${at + 1}] ${label ? `(${label}) ` : ""}${passageOf(chunk.title, chunk)}`;
  });
  return passages.join("\n\n");
}

function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}
