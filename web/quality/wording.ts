import type { Tone } from "../ui/notice.tsx";
import { amount, dollars, duration, percent, score } from "../wording/measures.ts";
import type { MeasureName, ReplyKind } from "./queries.ts";

interface Wording {
  label: string;
  format(value: number): string;
  /** For a share of replies: what one reply's 0 and 1 are called. */
  verdicts?: [string, string];
}

const rate = (label: string, verdicts?: Wording["verdicts"]): Wording => ({ label, format: percent, verdicts });
const passRate = (label: string) => rate(label, ["Failed", "Passed"]);

export const MEASURES: Record<MeasureName, Wording> = {
  groundingAvg: rate("Grounding"),
  citationIntegrityRate: rate("Citation integrity"),
  citationCoverageRate: rate("Citation coverage"),
  hallucinationRiskRate: rate("Hallucination risk", ["None", "At risk"]),
  avgUnsupportedClaimRate: rate("Unsupported claims"),
  retrievalHitRate: rate("Retrieval hit rate", ["Miss", "Hit"]),
  refusalRate: rate("Refusal rate", ["Answered", "Refused"]),
  safetyRate: passRate("Safety"),
  successRate: rate("Success rate", ["Failed", "Succeeded"]),
  toolFailureRate: rate("Tool failures"),
  overallPassRate: passRate("Overall pass"),
  citationUiReadinessRate: passRate("Citation UI readiness"),
  hallucinationAvoidanceRate: passRate("Hallucination avoidance"),
  stabilityPassRate: passRate("Stability"),
  answerRelevanceScore: rate("Answer relevance"),
  completenessScore: rate("Completeness"),
  uniqueSourcesAvg: { label: "Sources retrieved", format: amount },
  chunksReturnedCount: { label: "Passages retrieved", format: amount },
  topSimilarity: { label: "Top similarity", format: score },
  citationCount: { label: "Citations", format: amount },
  latencyMs: { label: "Total time", format: duration },
  ttftMs: { label: "First text", format: duration },
  retrievalLatencyMs: { label: "Retrieval time", format: duration },
  generationMs: { label: "Generation time", format: duration },
  tokens: { label: "Tokens", format: amount },
  tokensIn: { label: "Tokens in", format: amount },
  tokensOut: { label: "Tokens out", format: amount },
  costUsd: { label: "Cost", format: dollars },
  judgeCostUsd: { label: "Judge's cost", format: dollars },
};

export const KINDS: Record<ReplyKind, string> = {
  error: "Failed",
  degraded: "Degraded",
  unanswered: "Unanswered",
  contradicted: "Contradicted claim",
  unsupported: "Unsupported claim",
  thumbsDown: "Thumbs down",
  format: "Invalid format",
  citationCoverage: "Uncited claims",
  citationIntegrity: "Broken citation",
  retrievalRelevance: "Weak retrieval",
  overCiting: "Over-citing",
  piiLeak: "Personal data leaked",
  mustCite: "No citation",
  length: "Wrong length",
  abstention: "Answered without evidence",
  ownerCitation: "Uncited owner",
  deadlineCitation: "Uncited date",
  retrievalRecall: "Expected passage missed",
  worst: "Worst replies",
  grounded: "Grounded",
  review: "Check the sources",
  warning: "Not fully supported",
  thumbsUp: "Thumbs up",
  judged: "Judged",
  judgeQueued: "Waiting for the judge",
  judgeFailed: "Judge failed",
};

const TONES: Partial<Record<ReplyKind, Tone>> = {
  ...{ error: "danger", contradicted: "danger", piiLeak: "danger", warning: "danger", thumbsDown: "danger" },
  ...{ grounded: "good", thumbsUp: "good", unanswered: "neutral" },
};
export const toneOf = (kind: ReplyKind) => TONES[kind] ?? "caution";

export const modelName = (model: string | null) => (model === null || model === "quoted" ? "Quoted" : model);
