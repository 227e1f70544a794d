import { amount, dollars, duration, percent } from "../wording/measures.ts";
import type { CaseResult, RunFigures } from "./queries.ts";

export interface Measure {
  label: string;
  format(value: number): string;
  isLowerBetter?: boolean;
  ofRun(figures: RunFigures): number | null;
  ofCase(result: CaseResult): number | null;
}

const share = (label: string, name: keyof CaseResult["measures"]): Measure => ({
  label,
  format: percent,
  ofRun: (figures) => figures[name],
  ofCase: ({ measures }) => measures[name],
});

/** Each figure of a run, and the figure of a case that it is made of. */
export const MEASURES = {
  successRate: share("Success rate", "successRate"),
  citationIntegrity: share("Citation integrity", "citationIntegrity"),
  recallAtK: share("Recall@5", "recallAtK"),
  groundedClaimRate: share("Grounded claims", "groundedClaimRate"),
  ndcgAt10: share("nDCG@10", "ndcgAt10"),
  citationCoverageRate: share("Citation coverage", "citationCoverageRate"),
  expectedFactsRate: share("Required values", "expectedFactsRate"),
  expectedPointsRate: share("Expected points", "expectedPointsRate"),
  costUsd: { ...share("Cost", "costUsd"), format: dollars, isLowerBetter: true },
  hallucinations: {
    label: "Hallucinations",
    format: amount,
    isLowerBetter: true,
    ofRun: (figures) => figures.hallucinationCount,
    ofCase: ({ golden }) => golden.hallucinationCount,
  },
  stability: {
    label: "Stability",
    format: percent,
    ofRun: ({ stabilityVariance }) => (stabilityVariance === null ? null : 1 - stabilityVariance),
    ofCase: ({ stabilityVariance }) => (stabilityVariance === null ? null : 1 - stabilityVariance),
  },
  drift: {
    label: "Sources kept",
    format: percent,
    ofRun: (figures) => figures.retrievalDriftScore,
    ofCase: (result) => result.retrievalDriftScore,
  },
  latency: {
    label: "Latency",
    format: duration,
    isLowerBetter: true,
    ofRun: (figures) => figures.latencyP50Ms,
    ofCase: (result) => result.latencyMs,
  },
} satisfies Record<string, Measure>;
export type MeasureName = keyof typeof MEASURES;

export const isMeasureName = (name: string | undefined): name is MeasureName =>
  name !== undefined && Object.hasOwn(MEASURES, name);

/** Cases where it was not measured come last. */
export function worstFirst(results: CaseResult[], { ofCase, isLowerBetter }: Measure): CaseResult[] {
  const merit = (result: CaseResult) => {
    const value = ofCase(result);
    return value === null ? Number.MAX_VALUE : isLowerBetter ? -value : value;
  };
  return results.toSorted((a, b) => merit(a) - merit(b));
}
