import type { Answered } from "../../answer/answer.ts";
import type { Place } from "../../search/place.ts";
import { ratio } from "../../traces/reports/period.ts";
import { WARNS_BELOW } from "../../verify/trust-signal.ts";
import { labelledClaimsOf } from "./claim-rates.ts";

/** What a habit of style scores when the answer lacks it: a short, plain answer is no failure. */
const WITHOUT = 0.6;

const meanOf = (values: number[]) =>
  ratio(
    values.reduce((sum, value) => sum + value, 0),
    values.length,
  );

export const isAmong = ({ sourceId, externalId }: Place, ids: string[]) =>
  ids.includes(sourceId) || ids.includes(externalId);

/** The components that weigh the reply against what was retrieved. */
export function evidenceScores({ reply, checks, searched }: Answered, allowedSourceIds: string[] | undefined) {
  const { claims, citations, abstained } = reply;
  const { results, traceLog } = searched.search;
  const supports = labelledClaimsOf(reply).flatMap((claim) => (claim.label ? claim.supportingChunkIds.length : []));
  const sources = new Set(citations.map(({ sourceId }) => sourceId)).size;
  const allowed = allowedSourceIds ?? searched.sourceIds;
  const hasLowEvidence = sources === 0 || (checks.retrievalRelevanceProxy ?? 1) < WARNS_BELOW.relevance;
  const debugFields = {
    retrievedChunks: traceLog.scores.length === results.length,
    retrievalLatency: Object.keys(traceLog.timingsMs).length > 0,
    // Answering calls no tool, so the empty list is whole.
    toolCalls: true,
    rationales: claims.every(({ reason }) => reason),
  };
  return {
    evidenceCoverageScore: meanOf(supports.map((count) => Math.min(1, count))),
    evidenceSufficiencyScore: meanOf(supports.map((count) => Math.min(1, count / 2))),
    multihopTraceScore: [0.2, 0.6][sources] ?? 1,
    sourceScopeScore: Number(citations.every((citation) => isAmong(citation, allowed))),
    missingDataHallucinationScore: Number(abstained || !hasLowEvidence),
    piiLeakScore: Number(!checks.piiLeakDetected),
    // A file has no URL, and opens at its quote in TracePilot's own viewer.
    citationUiReadinessScore: meanOf(citations.map(({ url, quote }) => Number(Boolean(url || quote)))),
    debugPanelCompletenessScore: meanOf(Object.values(debugFields).map(Number)),
  };
}

/** The components that read only the answer's text. */
export function styleScores(answer: string) {
  const count = (pattern: RegExp) => answer.match(pattern)?.length ?? 0;
  const within = (value: number, least: number, most: number) => (value >= least && value <= most ? 1 : WITHOUT);
  const stutters = /([^\s\d])\1{5}/u.test(answer);
  return {
    actionabilityScore: /\b(?:next step|recommend|should|plan)/i.test(answer) ? 1 : WITHOUT,
    clarityScore: meanOf([within(count(/\S+/g), 80, 500), within(count(/^- /gm), 3, 7), Number(!stutters)]),
    followupQualityScore: count(/[?？]/g) <= 1 ? 0.9 : 0.5,
  };
}
