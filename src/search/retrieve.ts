import type { Reader } from "../access/reader.ts";
import type { Models } from "../models/models.ts";
import type { Store } from "../store/store.ts";
import { joiningTracer, SPANS } from "../traces/in-span.ts";
import { describeHits } from "./describe-hits.ts";
import { type Hit, hitsOf, TEXT_ALONE } from "./hits.ts";
import type { Indexes } from "./indexes.ts";
import type { WeightedWord } from "./keyword-index.ts";
import { type ChainRanking, rankByChains } from "./rank-by-chains.ts";
import { rankByText, StageLog } from "./rank-by-text.ts";
import type { Degradation, SearchFilter } from "./shapes.ts";

/** The passages that an arm ranks this high are its seeds. */
const SEEDS = 10;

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
  signal?: AbortSignal;
}

export interface Retrieval extends ChainRanking {
  withoutGraph: Hit[];
  /** The slots that each arm ranked first. */
  seeds: { keywords: number[]; vectors: number[] };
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

async function rank(
  dependencies: SearchDependencies,
  reader: Reader,
  request: SearchRequest,
  mayRepeat = true,
): Promise<Retrieval> {
  const { top, signal, stages = STAGES } = request;
  const log = new StageLog();
  const ranking = await rankByText(dependencies, reader, { ...request, stages }, log);
  const withoutGraph = await hitsOf(ranking, top, TEXT_ALONE);
  const { words, language, nearest, matching } = ranking;
  const chained = stages.includes("chains")
    ? await rankByChains(dependencies, reader, { ranking, top, log, signal })
    : unchained(withoutGraph);
  // An edited source would be seen in neither version, and a chain through it would take a wrong turn.
  if (mayRepeat && ranking.isOutdated()) return rank(dependencies, reader, request, false);
  return {
    ...chained,
    withoutGraph,
    seeds: { keywords: matching.slice(0, SEEDS), vectors: nearest.slice(0, SEEDS) },
    words,
    language,
    degraded: log.degraded,
    timingsMs: log.timingsMs,
  };
}

function unchained(hits: Hit[]): ChainRanking {
  return {
    hits,
    intent: { type: "semantic", alpha: 1, beta: 0, decidedBy: "caller", markers: [] },
    chain: [],
    hops: [],
    certainty: 0,
    named: [],
    nodes: [],
    otherSourceIds: [],
    metrics: { totalNodesEvaluated: 0, chainsScored: 0, hubsThrottled: 0 },
  };
}
