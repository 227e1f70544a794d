import type { Answered } from "../../answer/answer.ts";
import { coverage } from "../../search/coverage.ts";
import { questionWords } from "../../text/terms.ts";
import { ratio } from "../../traces/reports/period.ts";
import { withFailedChecks } from "../../verify/reply-checks.ts";
import { holdsValue, valuesIn } from "../../verify/values.ts";
import { claimRatesOf, labelledClaimsOf } from "./claim-rates.ts";
import { withOverall } from "./pack-components.ts";
import { evidenceScores, isAmong, styleScores } from "./pack-scores.ts";
import type { ReplyScores } from "./shapes.ts";

/** An answer holds a point when it has this share of the point's words, and all its figures and dates. */
const HOLDS_POINT = 0.7;

/** What a suite knows of a question, and production does not. Whatever is left out is not measured. */
export interface Expectations {
  expectedChunkIds?: string[];
  /** Like `allowedSourceIds`, each is a source's id or its `externalId`. */
  expectedSourceIds?: string[];
  /** What a complete answer says. */
  expectedPoints?: string[];
  /** Left out, any source that was retrieved for the reader is allowed. */
  allowedSourceIds?: string[];
  /** True unless given. An abstention fails only when this is given as true. */
  mustCite?: boolean;
  /** From asking again: 0 when every answer was the same, up to 1. */
  stabilityVariance?: number | null;
  /** Against a baseline: 1 when the same passages were retrieved, down to 0. */
  retrievalDriftScore?: number | null;
}

export function scoreReply(question: string, answered: Answered, expectations: Expectations = {}): ReplyScores {
  const { reply, language } = answered;
  const { results, traceLog } = answered.searched.search;
  const { expectedChunkIds = [], expectedSourceIds = [], expectedPoints = [], mustCite } = expectations;
  const isExpected = results.some((one) => expectedChunkIds.includes(one.chunkId) || isAmong(one, expectedSourceIds));
  const checks = withFailedChecks({
    ...answered.checks,
    ...(mustCite !== undefined && { mustCitePass: mustCite ? reply.citations.length > 0 : null }),
    retrievalRecallPass: expectedChunkIds.length + expectedSourceIds.length > 0 ? isExpected : null,
  });
  const heldPoints = expectedPoints.filter((point) => holdsPoint(reply.answer, point, language));
  const [opening = ""] = reply.answer.split("\n\n", 1);
  const cosines = traceLog.scores.flatMap(({ vector }) => vector ?? []);
  return {
    checks,
    claimRates: claimRatesOf(labelledClaimsOf(reply)),
    completenessScore: ratio(heldPoints.length, expectedPoints.length),
    pack: withOverall({
      ...evidenceScores(answered, expectations.allowedSourceIds),
      ...styleScores(reply.answer),
      directnessScore: shareOfWords(question, opening, language),
      stabilityVariance: expectations.stabilityVariance ?? null,
      retrievalDriftScore: expectations.retrievalDriftScore ?? null,
    }),
    chunksReturnedCount: results.length,
    sourcesReturnedCount: new Set(results.map(({ sourceId }) => sourceId)).size,
    topSimilarity: cosines.length > 0 ? Math.max(...cosines) : null,
    citationCount: reply.citations.length,
    citedSourceCount: new Set(reply.citations.map(({ sourceId }) => sourceId)).size,
  };
}

export function holdsPoint(answer: string, point: string, language: string): boolean {
  if (holdsValue(answer, point)) return true;
  const hasValues = valuesIn(point).every(({ start, end }) => holdsValue(answer, point.slice(start, end)));
  return hasValues && shareOfWords(point, answer, language) >= HOLDS_POINT;
}

function shareOfWords(wanted: string, text: string, language: string): number {
  const words = questionWords(wanted, [language], language).map((word) => ({ ...word, rarity: 1 }));
  return coverage(words, text, language);
}
