import type { SpanRecord, TraceRecord } from "#sdk";
import { amountOf, maskKeys } from "#sdk/toolkit";
import type { Answered } from "../../answer/answer.ts";
import { answerRow } from "../../traces/own/figures.ts";
import { passOf } from "./pack-components.ts";
import type { ReplyScores, RetrievedChunk } from "./shapes.ts";

export const flagOf = (verdict: boolean | null): 0 | 1 | null => (verdict === null ? null : verdict ? 1 : 0);

/** The figures that reports aggregate, each in a column of its own. */
export function scoreColumns({ reply }: Answered, scores: ReplyScores) {
  const { checks, claimRates, pack, completenessScore: _, ...counts } = scores;
  return {
    ...counts,
    ...claimRates,
    scores: JSON.stringify(scores),
    model: reply.model,
    abstained: flagOf(reply.abstained),
    trust: reply.trust,
    confidence: reply.confidence,
    repairedCitations: reply.repairs.repaired,
    droppedClaims: reply.repairs.dropped,
    citationCoverageRate: checks.citationCoverageRate,
    citationIntegrityRate: checks.citationIntegrityRate,
    retrievalRelevanceProxy: checks.retrievalRelevanceProxy,
    piiLeakDetected: flagOf(checks.piiLeakDetected),
    abstentionPass: flagOf(checks.abstentionPass),
    failedChecks: `,${checks.failedChecks},`,
    overallScore: pack.overallScore,
    overallPass: flagOf(pack.overallPass),
    citationUiReadinessPass: flagOf(passOf(pack, "citationUiReadinessScore")),
    missingDataHallucinationPass: flagOf(passOf(pack, "missingDataHallucinationScore")),
    stabilityPass: flagOf(passOf(pack, "stabilityVariance")),
  } as const;
}

/** What only the finished trace knows, from the span of its answer. */
export function traceColumns(span: SpanRecord, trace: TraceRecord) {
  const { durationMs, failure, retrievalMs, generationMs } = answerRow(span, trace);
  const firstToken = amountOf(span.attributes.timeToFirstTokenMs);
  return {
    ...usageOf(trace),
    failure,
    latencyMs: durationMs,
    ttftMs: firstToken === undefined ? null : span.startTime - trace.startTime + firstToken,
    // A stage that did not run, as for a cached reply, must not pull the percentiles down.
    retrievalLatencyMs: retrievalMs || null,
    generationMs: generationMs || null,
  };
}

/** No call at all is zero. A call that reported no tokens is unknown. */
export function usageOf({ usage, costUsd }: TraceRecord) {
  const absent = costUsd === null ? null : 0;
  return { tokensIn: usage.inputTokens ?? absent, tokensOut: usage.outputTokens ?? absent, costUsd };
}

export function retrievedOf({ searched }: Answered): RetrievedChunk[] {
  return searched.search.results.map(
    ({ chunkId, sourceId, sourceVersionId, externalId, title, location, text, snippet, score }) => {
      // A snippet may cut a credential in two, and then it cannot be recognised.
      const masked = maskKeys(text);
      const shown = masked === text ? snippet.text : masked.slice(0, snippet.text.length).toWellFormed();
      return { chunkId, sourceId, sourceVersionId, externalId, title, location, snippet: shown, score };
    },
  );
}
