import type { Reader } from "../access/reader.ts";
import { passageOf } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Range } from "../text/document.ts";
import { currentTraceId } from "../traces/in-span.ts";
import type { WeightedWord } from "./keyword-index.ts";
import { type Hit, retrieve, type SearchDependencies, type SearchRequest } from "./retrieve.ts";
import type { Place, SearchResponse, SearchResult } from "./shapes.ts";
import { snippetOf } from "./snippet.ts";

export async function search(
  dependencies: SearchDependencies,
  reader: Reader,
  request: SearchRequest,
): Promise<SearchResponse> {
  const { hits, words, degraded, timingsMs } = await retrieve(dependencies, reader, request);
  const scores = hits.map((hit) => ({
    chunkId: String(hit.chunkId),
    keywords: rounded(hit.keywords),
    vector: hit.cosine && rounded(hit.cosine),
    reranker: hit.logit && rounded(hit.logit),
  }));
  return {
    results: hits.map((hit) => resultOf(hit, words)),
    nodes: [],
    context: contextOf(hits),
    traceLog: { terms: words.map(({ word }) => word), scores, timingsMs },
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

/** `range` is relative to the chunk. */
export function placeOf(chunk: StoredChunk, range: Range): Place {
  return {
    externalId: chunk.externalId,
    sourceId: chunk.sourceId,
    sourceVersionId: chunk.versionId,
    chunkId: String(chunk.id),
    charStart: chunk.charStart + range.start,
    charEnd: chunk.charStart + range.end,
    title: chunk.title || chunk.externalId,
    headingPath: chunk.headingPath,
    url: chunk.url,
    date: chunk.date,
  };
}

export function contextOf(hits: Hit[]): string {
  return hits.map(({ chunk }, at) => `[${at + 1}] ${passageOf(chunk.title, chunk)}`).join("\n\n");
}

function rounded(score: number): number {
  return Math.round(score * 1e4) / 1e4;
}
