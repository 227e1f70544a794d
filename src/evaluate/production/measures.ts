import { sql } from "kysely";
import { z } from "zod";
import { type CheckName, checkName } from "../../verify/reply-checks-shapes.ts";

/*
 * Every figure is defined here once, as SQL over one reply and its feedback. The reports add these up and the lists
 * filter and sort by them, so a figure and the replies behind it cannot disagree.
 */

const share = (condition: string) => `cast(${condition} as integer)`;
const judgeOrChecker = (judge: string, checker: string) => `coalesce("${judge}", "${checker}")`;
const GROUNDED = judgeOrChecker("judgeGroundedClaimRate", "groundedClaimRate");
const UNSUPPORTED = judgeOrChecker("judgeUnsupportedClaimRate", "unsupportedClaimRate");
const CONTRADICTED = judgeOrChecker("judgeContradictionRate", "contradictionRate");

/** Each is null for a reply on which it was not measured. */
const higherIsBetter = {
  groundingAvg: `"groundedClaimRate"`,
  citationIntegrityRate: `"citationIntegrityRate"`,
  citationCoverageRate: `"citationCoverageRate"`,
  // A search nearly always returns something, and an abstention is not checked for relevance.
  retrievalHitRate: share(`abstained = 0 and "failedChecks" not like '%,retrievalRelevance,%'`),
  uniqueSourcesAvg: `"sourcesReturnedCount"`,
  chunksReturnedCount: `"chunksReturnedCount"`,
  topSimilarity: `"topSimilarity"`,
  citationCount: `"citationCount"`,
  safetyRate: share(`"piiLeakDetected" = 0 and coalesce("abstentionPass", 1) = 1`),
  successRate: `case status when 'ok' then 1 when 'error' then 0 end`,
  overallPassRate: `"overallPass"`,
  citationUiReadinessRate: `"citationUiReadinessPass"`,
  hallucinationAvoidanceRate: `"missingDataHallucinationPass"`,
  stabilityPassRate: `"stabilityPass"`,
  answerRelevanceScore: `"answerRelevanceScore"`,
  completenessScore: `"completenessScore"`,
};
const lowerIsBetter = {
  hallucinationRiskRate: share(`${GROUNDED} < 1`),
  avgUnsupportedClaimRate: UNSUPPORTED,
  refusalRate: "abstained",
  // No reply calls a tool.
  toolFailureRate: "cast(null as integer)",
  latencyMs: `case when status = 'ok' then "latencyMs" end`,
  ttftMs: `"ttftMs"`,
  retrievalLatencyMs: `"retrievalLatencyMs"`,
  generationMs: `"generationMs"`,
  tokens: `"tokensIn" + "tokensOut"`,
  tokensIn: `"tokensIn"`,
  tokensOut: `"tokensOut"`,
  costUsd: `"costUsd"`,
  judgeCostUsd: `"judgeCostUsd"`,
};
const MEASURES = { ...higherIsBetter, ...lowerIsBetter };

const namesIn = <Name extends string>(table: Record<Name, unknown>) => z.enum(Object.keys(table) as Name[]);

export function recordOf<Name extends string, Value>(names: readonly Name[], valueFor: (name: Name) => Value) {
  return Object.fromEntries(names.map((name) => [name, valueFor(name)])) as Record<Name, Value>;
}

export const measureName = namesIn(MEASURES);
export type MeasureName = z.infer<typeof measureName>;

export const measureOf = (name: MeasureName) => sql<number | null>`(${sql.raw(MEASURES[name])})`;
export const worstFirst = (name: MeasureName) => (name in higherIsBetter ? "asc" : "desc");

const FAILED_ANY = `"failedChecks" <> ',,'`;
// Most replies fail no check, and the comparison saves them the search.
const failed = (check: CheckName) => `${FAILED_ANY} and "failedChecks" like '%,${check},%'`;

const FAILURES = {
  error: "status = 'error'",
  degraded: "status = 'ok' and failure is not null",
  unanswered: "abstained = 1",
  contradicted: `${CONTRADICTED} > 0`,
  unsupported: `${UNSUPPORTED} > 0`,
  thumbsDown: "rating = 'down'",
  ...recordOf(checkName.options, failed),
};
export const failureMode = namesIn(FAILURES);
export type FailureMode = z.infer<typeof failureMode>;

/** A plain abstention is no fault, and weighs nothing. */
const WEIGHTS = {
  [FAILURES.piiLeak]: 16,
  [FAILURES.contradicted]: 8,
  [FAILURES.error]: 8,
  [FAILURES.thumbsDown]: 4,
  [FAILURES.unsupported]: 4,
  "trust = 'warning'": 2,
  [FAILED_ANY]: 1,
};
const SEVERITY = Object.entries(WEIGHTS)
  .map(([condition, weight]) => `case when ${condition} then ${weight} else 0 end`)
  .join(" + ");
export const severity = sql<number>`(${sql.raw(SEVERITY)})`;

const KINDS = {
  ...FAILURES,
  worst: Object.keys(WEIGHTS).join(" or "),
  grounded: "trust = 'grounded'",
  review: "trust = 'review'",
  warning: "trust = 'warning'",
  thumbsUp: "rating = 'up'",
  judged: `"judgeStatus" = 'done'`,
  judgeQueued: `"judgeStatus" = 'queued'`,
  judgeFailed: `"judgeStatus" = 'failed'`,
};
export const replyKind = namesIn(KINDS);
export type ReplyKind = z.infer<typeof replyKind>;

export const isOfKind = (kind: ReplyKind) => sql<boolean>`(${sql.raw(KINDS[kind])})`;
