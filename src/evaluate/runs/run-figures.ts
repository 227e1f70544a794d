import { costPerSuccess, meanMeasures, totalCost } from "../gate/baseline.ts";
import { meanOfMeasured, sum } from "../metrics.ts";
import { spreadOf } from "../production/spread.ts";
import type { CaseScores, RunFigures } from "./shapes.ts";

export function figuresOf(results: CaseScores[]): RunFigures {
  const measures = results.map((one) => one.measures);
  const latency = spreadOf(results.map((one) => one.latencyMs));
  return {
    ...meanMeasures(measures),
    cases: results.length,
    passedCases: results.filter((one) => one.passed).length,
    degradedCases: results.filter((one) => one.degradedStages.length > 0).length,
    costUsd: totalCost(measures),
    costPerSuccess: costPerSuccess(measures),
    hitAtK: meanOfMeasured(results.map((one) => one.retrieval?.hitAtK)),
    meanReciprocalRank: meanOfMeasured(results.map((one) => one.retrieval?.reciprocalRank)),
    hallucinationCount: sum(results.map((one) => one.golden.hallucinationCount)),
    numericMismatchCount: sum(results.map((one) => one.golden.numericMismatchCount)),
    stabilityVariance: meanOfMeasured(results.map((one) => one.stabilityVariance)),
    retrievalDriftScore: meanOfMeasured(results.map((one) => one.retrievalDriftScore)),
    overallScore: meanOfMeasured(results.map((one) => one.overallScore)),
    latencyP50Ms: latency.p50,
    latencyP95Ms: latency.p95,
  };
}
