import type { Reader } from "../../access/reader.ts";
import { estimateTokens } from "../../ingest/units.ts";
import { retrieve, type SearchDependencies, type SearchRequest, type Stage } from "../../search/retrieve.ts";
import type { Degradation } from "../../search/shapes.ts";
import { passageOf } from "../../sources/chunk.ts";
import type { Passage } from "../metrics.ts";

export interface NamedSearch {
  name: string;
  stages: readonly Stage[];
}

export interface SearchRun {
  passages: Passage[];
  ms: number;
  degraded: Degradation[];
}

const NO_VECTORS: Degradation = {
  stage: "embeddings",
  reason: "Vector search had nothing to rank: no embedder reads the language of a question, or of the text.",
};

/** One search, without a language model, so that a run costs nothing and can be repeated. */
export async function runSearch(
  { models, ...dependencies }: SearchDependencies,
  reader: Reader,
  request: SearchRequest,
): Promise<SearchRun> {
  const start = performance.now();
  const { hits, degraded } = await retrieve(
    { ...dependencies, models: { ...models, router: undefined } },
    reader,
    request,
  );
  const ms = performance.now() - start;
  // The default search rightly falls back to keywords there, but an empty baseline would flatter it.
  const isBlind = hits.length === 0 && degraded.length === 0 && request.stages?.includes("keywords") === false;
  return {
    passages: hits.map(({ chunk }) => ({
      externalId: chunk.externalId,
      tokens: estimateTokens(passageOf(chunk.title, chunk)),
    })),
    ms,
    degraded: isBlind ? [NO_VECTORS] : degraded,
  };
}
