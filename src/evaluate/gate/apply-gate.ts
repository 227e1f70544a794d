import type { RunFigures } from "../runs/shapes.ts";
import { matcherOf } from "./baseline.ts";
import {
  type ChosenBaseline,
  compareCase,
  compareRun,
  LEAST_DRIFT_SCORE,
  type ScoredCase,
  worstOf,
} from "./compare-run.ts";
import { describeDelta, showValue } from "./deltas.ts";
import type { Finding, Gate, RunComparison, Severity } from "./shapes.ts";

const MOST_VARIANCE = 0.15;
const MOST_IDS_SHOWN = 10;

const warning = (severity: Severity, message: string): Finding => ({ status: "WARN", severity, message });
const idsOf = (scored: ScoredCase[]) => scored.map((one) => one.case.id);

function warningOf(severity: Severity, what: string, ids: string[]): Finding[] {
  const more = ids.length > MOST_IDS_SHOWN ? ` and ${ids.length - MOST_IDS_SHOWN} more` : "";
  return ids.length > 0 ? [warning(severity, `${what}: ${ids.slice(0, MOST_IDS_SHOWN).join(", ")}${more}.`)] : [];
}

export function applyGate(
  scored: ScoredCase[],
  figures: RunFigures,
  baseline: ChosenBaseline | undefined,
): { gate: Gate; comparison: RunComparison | null } {
  const comparison = baseline ? compareRun(scored, baseline) : null;
  const findings = [
    ...ofTheRunAlone(scored, figures),
    ...(baseline && comparison
      ? [...ofTheMetrics(comparison, figures), ...ofTheCases(scored, baseline, comparison)]
      : ofAFirstRun(scored)),
  ].sort((a, b) => a.severity.localeCompare(b.severity));
  if (findings.length > 0 && baseline?.hasOtherReader)
    findings.push(warning("P2", "The baseline was asked with someone else's permissions, which may explain a change."));
  const status = findings.some((one) => one.status === "FAIL") ? "FAIL" : findings.length > 0 ? "WARN" : "PASS";
  return { comparison, gate: { status, severity: worstOf(findings.map(({ severity }) => severity)), findings } };
}

function ofTheRunAlone(scored: ScoredCase[], { cases, degradedCases }: RunFigures): Finding[] {
  const unstable = scored.filter(({ stabilityVariance }) => (stabilityVariance ?? 0) >= MOST_VARIANCE);
  const findings = warningOf("P2", "Answered differently when asked again", idsOf(unstable));
  if (degradedCases === 0) return findings;
  const stages = [...new Set(scored.flatMap((one) => one.degradedStages))].join(", ");
  const message = `${degradedCases} of ${cases} cases ran degraded (${stages}), so this run is not a fair measure.`;
  return [{ status: "FAIL", severity: "P0", message }, ...findings];
}

function ofAFirstRun(scored: ScoredCase[]): Finding[] {
  const failing = idsOf(scored.filter(({ passed }) => !passed));
  if (failing.length < scored.length) return warningOf("P2", "Failing, with no baseline to compare with", failing);
  // Nothing could regress from such a baseline.
  return [{ status: "FAIL", severity: "P0", message: "No case passed. Is this the right store, graph and reader?" }];
}

function ofTheMetrics({ mode, comparedCases, metrics }: RunComparison, figures: RunFigures): Finding[] {
  if (comparedCases === 0) {
    // An edit is no regression, but the wrong file in CI would switch the gate off for good.
    const status = mode === "file" || figures.passedCases === 0 ? "FAIL" : "WARN";
    return [{ status, severity: "P1", message: "The baseline has none of these cases, so nothing was compared." }];
  }
  const findings = metrics.flatMap((metric): Finding[] => {
    const { status, severity } = metric;
    return severity && status && status !== "PASS" ? [{ status, severity, message: describeDelta(metric) }] : [];
  });
  const hadCost = metrics.some(({ name, baseline }) => name === "costPerSuccess" && baseline !== null);
  if (hadCost && figures.costUsd === null)
    findings.push(warning("P2", "The cost was not compared, because a model has no price."));
  const drift = figures.retrievalDriftScore;
  if (drift !== null && drift < LEAST_DRIFT_SCORE)
    findings.push(warning("P2", `Retrieval drifted: ${showValue(drift)} of the baseline's sources came back.`));
  return findings;
}

/** Gains elsewhere can level out a broken case, and an edit takes a case out of the means. Neither goes unsaid. */
function ofTheCases(scored: ScoredCase[], baseline: ChosenBaseline, { removedCases }: RunComparison): Finding[] {
  const match = matcherOf(baseline);
  const groups = Map.groupBy(scored, (one) => {
    const { change, baselinePassed } = compareCase(one, match);
    if (baselinePassed && !one.passed) return change === "edited" ? "editedAndBroken" : "broken";
    return change === "new" && !one.passed ? "newAndFailing" : change;
  });
  return [
    ...warningOf("P1", "Passed, and now failing", idsOf(groups.get("broken") ?? [])),
    ...warningOf("P1", "Edited since the baseline, and now failing", idsOf(groups.get("editedAndBroken") ?? [])),
    ...warningOf("P2", "Edited since the baseline, and so not compared", idsOf(groups.get("edited") ?? [])),
    ...warningOf("P2", "New, and failing", idsOf(groups.get("newAndFailing") ?? [])),
    ...warningOf("P2", "In the baseline, but no longer in the suite", removedCases),
  ];
}
