import type { Attributes } from "#sdk";
import type { Retrieval } from "./retrieve.ts";

/** A retrieval for its span. Hits are named by their place, so a trace keeps no copy of a source's text. */
export function describeHits({ hits, language, degraded }: Retrieval): Attributes {
  return {
    language,
    documents: hits.map(({ chunk, cosine, logit, keywords, score }) => {
      const { sourceId, versionId, charStart, charEnd } = chunk;
      const scores = { score: cosine ?? undefined, rerankScore: logit ?? undefined, keywords, fused: score };
      return {
        id: String(chunk.id),
        source: chunk.title || chunk.externalId,
        ...scores,
        sourceId,
        versionId,
        charStart,
        charEnd,
      };
    }),
    similarityMetric: "cosine",
    sourceIds: [...new Set(hits.map(({ chunk }) => chunk.sourceId))],
    connectors: [...new Set(hits.map(({ chunk }) => chunk.connector))],
    degradedStages: degraded.map(({ stage }) => stage),
  };
}
