import type { Attributes } from "#sdk";
import type { Answered } from "./answer.ts";

/** An answer for its span, with what the observability pages count. */
export function describeAnswer({ reply, sourceIds, connectors, intactCitations }: Answered): Attributes {
  const { claims, citations, repairs, degraded } = reply;
  const labels = claims.flatMap(({ label }) => label ?? []);
  const entailed = labels.filter((label) => label === "entailed").length;
  return {
    output: reply.answer,
    abstained: reply.abstained,
    trust: reply.trust ?? undefined,
    citations: citations.length,
    intactCitations,
    repairedCitations: repairs.repaired,
    groundingRate: labels.length > 0 ? entailed / (labels.length + repairs.dropped) : undefined,
    degradedStages: degraded.map(({ stage }) => stage),
    degraded: degraded.length > 0 ? degraded : undefined,
    chunkIds: citations.map(({ chunkId }) => chunkId),
    sourceIds,
    connectors,
  };
}
