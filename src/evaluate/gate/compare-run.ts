import { ROUNDING } from "../metrics.ts";
import type { CaseScores } from "../runs/shapes.ts";
import type { SuiteCase } from "../suite.ts";
import { keyOf, type Matcher, matcherOf } from "./baseline.ts";
import { caseCostDelta, costDelta, describeDelta, rateDeltas, showValue } from "./deltas.ts";
import type { Baseline, CaseComparison, RunComparison, Severity } from "./shapes.ts";

export const LEAST_DRIFT_SCORE = 0.8;

export type ScoredCase = CaseScores & { case: SuiteCase };

export interface ChosenBaseline extends Baseline {
  mode: RunComparison["mode"];
  /** Newest first. */
  runIds: string[];
  /** Whether any of them asked as someone else. */
  hasOtherReader: boolean;
}

export function worstOf(severities: (Severity | null)[]): Severity | null {
  return severities.filter((one) => one !== null).sort()[0] ?? null;
}

/** The reasons quote the case and its figures alone, so that they need no masking. */
export function compareCase(scored: ScoredCase, match: Matcher): CaseComparison {
  const { same, edited } = match(scored.case);
  const earlier = same ?? edited;
  const baselinePassed = earlier ? (earlier.measures.successRate ?? 0) >= 0.5 : null;
  if (!same) return { change: edited ? "edited" : "new", baselinePassed, severity: null, reasons: [], metrics: [] };

  const pair = { baseline: same.measures, current: scored.measures };
  const metrics = [...rateDeltas([pair]), caseCostDelta(pair)];
  const rates = metrics.filter(({ name, unit }) => unit === "rate" && name !== "successRate");
  const worse = rates.filter(({ severity }) => severity !== null);
  const compared = { baselinePassed, metrics };
  if (scored.passed && !baselinePassed) {
    const gains = rates.filter(({ delta }) => delta !== null && delta > ROUNDING).map(describeDelta);
    return { ...compared, change: "improved", severity: null, reasons: ["It failed, and now passes.", ...gains] };
  }
  const isBroken = baselinePassed && !scored.passed;
  if (!isBroken && worse.length === 0) return { ...compared, change: "unchanged", severity: null, reasons: [] };
  return {
    ...compared,
    change: "regressed",
    severity: isBroken ? "P0" : worstOf(worse.map(({ severity }) => severity)),
    reasons: [
      ...(isBroken ? ["It passed, and now fails.", ...scored.golden.failures] : []),
      ...worse.map(describeDelta),
      ...causesOf(scored),
    ],
  };
}

function causesOf({ retrieval, retrievalDriftScore: drift, degradedStages }: ScoredCase): string[] {
  const missed = retrieval?.missedSources ?? [];
  return [
    missed.length > 0 && `Not among the first 5 sources: ${missed.join(", ")}.`,
    drift !== null && drift < LEAST_DRIFT_SCORE && `It retrieved ${showValue(drift)} of the baseline's sources.`,
    degradedStages.length > 0 && `It ran degraded: ${degradedStages.join(", ")}.`,
  ].flatMap((cause) => cause || []);
}

export function compareRun(scored: ScoredCase[], baseline: ChosenBaseline): RunComparison {
  const match = matcherOf(baseline);
  const pairs = scored.flatMap((one) => {
    const { same } = match(one.case);
    return same ? { baseline: same.measures, current: one.measures } : [];
  });
  const kept = new Set(
    scored.flatMap((one) => Object.values(match(one.case)).flatMap((own) => (own ? keyOf(own) : []))),
  );
  return {
    mode: baseline.mode,
    baselineRunIds: baseline.runIds,
    comparedCases: pairs.length,
    removedCases: baseline.cases.filter((one) => !kept.has(keyOf(one))).map(({ id }) => id),
    metrics: [...rateDeltas(pairs), costDelta(pairs)],
  };
}
