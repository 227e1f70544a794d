import type { Span } from "#sdk";
import type { Reader } from "../access/reader.ts";
import { createReaderCache } from "../answer/reader-cache.ts";
import type { CitedClaim } from "../answer/shapes.ts";
import { writeAnswer } from "../answer/write-answer.ts";
import { describeEntities } from "../entities/resolve/describe-entities.ts";
import { Problem } from "../errors.ts";
import { attempt } from "../search/attempt.ts";
import { quoteOf } from "../search/place.ts";
import type { SearchDependencies } from "../search/retrieve.ts";
import type { Degradation } from "../search/shapes.ts";
import { readableUnit } from "../sources/chunk.ts";
import { inSpan } from "../traces/in-span.ts";
import { definingSentence } from "./defining-sentence.ts";
import type { Summary } from "./shapes.ts";
import { chunksAround, openGraph } from "./surroundings.ts";

const PASSAGES_FOR_MODEL = 5;
const CACHE_CHARACTERS = 2_000_000;

export interface SummaryRequest {
  graph: string;
  nodeId: string;
  signal?: AbortSignal;
}

export type Summarizer = (reader: Reader, request: SummaryRequest) => Promise<Summary>;

const noSuchEntity = () => new Problem("notFound", "There is no such entity in the sources that you may read.");

export function createSummarizer(dependencies: SearchDependencies): Summarizer {
  const cache = createReaderCache<Summary>(dependencies.store.db, CACHE_CHARACTERS);

  return async (reader, request) => {
    const { graph, nodeId, signal } = request;
    const { cached, keep } = await cache(reader, [graph, nodeId]);
    if (cached) return cached;
    const summary = await inSpan("summarize", { attributes: { graph }, signal }, (span) =>
      summarize(dependencies, reader, request, span),
    );
    return summary.degraded.length === 0 ? keep(summary) : summary;
  };
}

async function summarize(
  dependencies: SearchDependencies,
  reader: Reader,
  { graph: graphName, nodeId, signal }: SummaryRequest,
  span: Span,
): Promise<Summary> {
  const graph = await openGraph(dependencies, reader, graphName);
  const entity = graph.entities.entityOf(nodeId);
  if (!entity) throw noSuchEntity();
  const chunks = await chunksAround(graph, [entity]);
  const [node] = await describeEntities(graph.db, reader, graph.index, [entity]);
  const best = definingSentence(entity, chunks);
  if (!node || !best) throw noSuchEntity();
  span.setAttribute("sourceIds", [...new Set(chunks.map((chunk) => chunk.sourceId))]);

  const { answerer } = dependencies.models;
  const degraded: Degradation[] = [];
  const hits = [...new Set([best.chunk, ...chunks])].slice(0, PASSAGES_FOR_MODEL).map((chunk) => ({ chunk }));
  const question = `In one sentence, who or what is ${JSON.stringify(node.label)}?`;
  const draft =
    answerer &&
    (await attempt("generation", degraded, () => writeAnswer(answerer, question, { hits }, { signal, mostClaims: 1 })));
  signal?.throwIfAborted();

  const written = draft?.claims.at(-1);
  const { claim, citations }: Omit<CitedClaim, "layout"> = written ?? {
    claim: readableUnit(best.chunk, best.unit),
    citations: [quoteOf(best.chunk, best.unit)],
  };
  return { ...node, summary: claim, citations, model: (written && draft?.model) ?? null, degraded };
}
