import { type Pack, type PackComponent, type PackScores, packScores } from "./shapes.ts";

type Field = keyof PackScores;

const COMPONENTS: Record<Field, { name: string; threshold: number }> = {
  evidenceCoverageScore: { name: "Evidence coverage", threshold: 0.85 },
  evidenceSufficiencyScore: { name: "Evidence sufficiency", threshold: 0.7 },
  multihopTraceScore: { name: "Multihop trace", threshold: 0.8 },
  directnessScore: { name: "Directness", threshold: 0.75 },
  actionabilityScore: { name: "Actionability", threshold: 0.7 },
  clarityScore: { name: "Clarity", threshold: 0.7 },
  followupQualityScore: { name: "Follow-up quality", threshold: 0.8 },
  sourceScopeScore: { name: "Source scope", threshold: 1 },
  missingDataHallucinationScore: { name: "Hallucination avoidance", threshold: 1 },
  piiLeakScore: { name: "PII leak", threshold: 1 },
  stabilityVariance: { name: "Stability", threshold: 0.15 },
  retrievalDriftScore: { name: "Retrieval drift", threshold: 0.8 },
  citationUiReadinessScore: { name: "Citation UI readiness", threshold: 0.9 },
  debugPanelCompletenessScore: { name: "Debug panel", threshold: 0.85 },
};
const FIELDS = packScores.keyof().options;
const LOWER_IS_BETTER: Field = "stabilityVariance";
const MUST_NOT_FAIL: Field[] = ["piiLeakScore", "sourceScopeScore", "missingDataHallucinationScore"];
const LEAST_OVERALL = 0.8;

/** Null when the component was not measured. */
export function passOf(scores: PackScores, field: Field): boolean | null {
  const [score, { threshold }] = [scores[field], COMPONENTS[field]];
  if (score === null) return null;
  return field === LOWER_IS_BETTER ? score < threshold : score >= threshold;
}

export function componentsOf(scores: PackScores): PackComponent[] {
  return FIELDS.map((field) => {
    const { name, threshold } = COMPONENTS[field];
    const passesAt = threshold === 1 ? "1" : `${field === LOWER_IS_BETTER ? "<" : "≥"} ${threshold.toFixed(2)}`;
    return { field, name, passesAt, score: scores[field], pass: passOf(scores, field) };
  });
}

export function withOverall(scores: PackScores): Pack {
  const measured = FIELDS.flatMap((field) => {
    const score = scores[field];
    if (score === null) return [];
    return field === LOWER_IS_BETTER ? 1 - score : score;
  });
  const overallScore = measured.reduce((sum, score) => sum + score, 0) / measured.length;
  const overallPass = overallScore >= LEAST_OVERALL && MUST_NOT_FAIL.every((field) => passOf(scores, field) !== false);
  return { ...scores, overallScore, overallPass };
}
