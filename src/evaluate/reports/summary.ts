import { showValue } from "../gate/deltas.ts";
import type { MetricDelta } from "../gate/shapes.ts";
import type { CaseResult, RunDetail, RunFigures } from "../runs/shapes.ts";

const FIGURES: [keyof RunFigures, string, MetricDelta["unit"]?][] = [
  ["successRate", "Success rate"],
  ["citationIntegrity", "Citation integrity"],
  ["recallAtK", "Recall@5"],
  ["ndcgAt10", "nDCG@10"],
  ["groundedClaimRate", "Grounded claims"],
  ["citationCoverageRate", "Citation coverage"],
  ["expectedFactsRate", "Required values"],
  ["expectedPointsRate", "Expected points"],
  ["costPerSuccess", "Cost per success", "usd"],
  ["stabilityVariance", "Stability variance"],
  ["retrievalDriftScore", "Sources kept from the baseline"],
  ["overallScore", "Overall score"],
];

export function headlineOf({ suiteName, gate, figures, state }: RunDetail): string {
  if (!gate || !figures) return `${suiteName}: ${state}`;
  const verdict = gate.severity ? `${gate.status} (${gate.severity})` : gate.status;
  return `${verdict}: ${figures.passedCases} of ${figures.cases} cases of "${suiteName}" passed.`;
}

export function describeBaseline({ gate, progress, comparison, isBaseline }: RunDetail): string {
  if (!gate) return `It has answered ${progress.done} of ${progress.total} cases, and has no verdict.`;
  if (!comparison) return isBaseline ? "This is the first run, and so the baseline." : "There is no baseline yet.";
  return `Cases compared with the ${comparison.mode} baseline: ${comparison.comparedCases}.`;
}

/** With a header. Beside a baseline, both columns are of the cases that were compared. */
export function metricRows({ figures, comparison }: RunDetail): string[][] {
  const header = comparison ? ["Metric", "Current", "Baseline", "Change", "Status"] : ["Metric", "Current"];
  const rows = FIGURES.map(([name, label, unit]) => {
    const metric = comparison?.metrics.find((one) => one.name === name);
    if (!metric || metric.delta === null) return [label, showValue(figures?.[name] ?? null, unit)];
    const { current, baseline, delta, status, severity } = metric;
    const change = `${delta < 0 ? "-" : "+"}${showValue(Math.abs(delta), unit)}`;
    return [label, showValue(current, unit), showValue(baseline, unit), change, [status, severity].join(" ").trim()];
  });
  return [header, ...rows.map((row) => header.map((_, at) => row[at] ?? ""))];
}

/** Reports end up in logs that anyone may read, so these quote the suite and never an answer. */
export function notesOn({ golden, comparison, degradedStages }: CaseResult): string[] {
  const degraded = degradedStages.length > 0 ? [`It ran degraded: ${degradedStages.join(", ")}.`] : [];
  return [...new Set([...(comparison?.reasons ?? []), ...golden.failures, ...degraded])];
}

export function verdictOn({ passed, comparison }: CaseResult): string {
  const change = comparison && comparison.change !== "unchanged" && [comparison.change, comparison.severity];
  return `${passed ? "pass" : "fail"}${change ? `, ${change.join(" ").trim()}` : ""}`;
}
