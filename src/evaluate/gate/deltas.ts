import { meanOfMeasured, ROUNDING } from "../metrics.ts";
import { costPerSuccess } from "./baseline.ts";
import { type Measures, type MetricDelta, measures, type Severity } from "./shapes.ts";

export interface Pair {
  baseline: Measures;
  current: Measures;
}

interface Rule {
  label: string;
  /** A larger drop fails the gate. */
  failsAbove?: number;
  /** A larger drop is a warning. */
  warnsAbove: number;
  severity: Severity;
}

const RATES = measures.keyof().exclude(["costUsd"]).options;

const RULES: Record<(typeof RATES)[number], Rule> = {
  successRate: { label: "Success rate", failsAbove: 0.03, warnsAbove: 0, severity: "P1" },
  citationIntegrity: { label: "Citation integrity", failsAbove: 0.02, warnsAbove: 0, severity: "P1" },
  recallAtK: { label: "Recall@5", warnsAbove: 0, severity: "P2" },
  ndcgAt10: { label: "nDCG@10", warnsAbove: 0.05, severity: "P2" },
  groundedClaimRate: { label: "Grounded claims", warnsAbove: 0.02, severity: "P1" },
  citationCoverageRate: { label: "Citation coverage", warnsAbove: 0.05, severity: "P2" },
  expectedFactsRate: { label: "Required values", warnsAbove: 0, severity: "P2" },
  expectedPointsRate: { label: "Expected points", warnsAbove: 0, severity: "P2" },
};

const MOST_COST_RISE = 0.1;

type Verdict = Pick<MetricDelta, "status" | "severity">;
const PASSES: Verdict = { status: "PASS", severity: null };

/** Each rate is a mean over the cases in which both sides measured it. */
export function rateDeltas(pairs: Pair[]): MetricDelta[] {
  return RATES.map((name) => {
    const { label, failsAbove = Infinity, warnsAbove, severity } = RULES[name];
    const both = pairs.filter(({ baseline, current }) => baseline[name] !== null && current[name] !== null);
    if (both.length === 0) {
      const [baseline, current] = [meanOf(pairs, "baseline", name), meanOf(pairs, "current", name)];
      return { name, label, unit: "rate", baseline, current, delta: null, status: null, severity: null };
    }
    const sides = { baseline: meanOf(both, "baseline", name), current: meanOf(both, "current", name) };
    return judged({ name, label, unit: "rate", ...sides }, (baseline, current) => {
      const drop = baseline - current - ROUNDING;
      if (drop > failsAbove) return { status: "FAIL", severity: "P0" };
      return drop > warnsAbove ? { status: "WARN", severity } : PASSES;
    });
  });
}

/** A higher cost is the price of a higher success rate, where that rose. */
export function costDelta(pairs: Pair[]): MetricDelta {
  const gain = (meanOf(pairs, "current", "successRate") ?? 0) - (meanOf(pairs, "baseline", "successRate") ?? 0);
  const sides = {
    baseline: costPerSuccess(pairs.map((pair) => pair.baseline)),
    current: costPerSuccess(pairs.map((pair) => pair.current)),
  };
  return judged({ name: "costPerSuccess", label: "Cost per success", unit: "usd", ...sides }, (baseline, current) =>
    current > baseline * (1 + MOST_COST_RISE + ROUNDING) && gain <= ROUNDING
      ? { status: "FAIL", severity: "P1" }
      : PASSES,
  );
}

/** The cost of a single case is shown, and not judged. */
export function caseCostDelta({ baseline, current }: Pair): MetricDelta {
  const sides = { baseline: baseline.costUsd, current: current.costUsd };
  return judged({ name: "costUsd", label: "Cost", unit: "usd", ...sides }, () => PASSES);
}

function meanOf(pairs: Pair[], side: keyof Pair, name: keyof Measures): number | null {
  return meanOfMeasured(pairs.map((pair) => pair[side][name]));
}

function judged(
  metric: Omit<MetricDelta, "delta" | keyof Verdict>,
  judge: (baseline: number, current: number) => Verdict,
): MetricDelta {
  const { baseline, current } = metric;
  if (baseline === null || current === null) return { ...metric, delta: null, status: null, severity: null };
  return { ...metric, delta: current - baseline, ...judge(baseline, current) };
}

export function showValue(value: number | null, unit: MetricDelta["unit"] = "rate"): string {
  if (value === null) return "not measured";
  return unit === "usd" ? `$${Number(value.toPrecision(3))}` : `${Number((100 * value).toFixed(1))}%`;
}

export function describeDelta({ label, baseline, current, delta, unit }: MetricDelta): string {
  return `${label} ${Number(delta) < 0 ? "fell" : "rose"} from ${showValue(baseline, unit)} to ${showValue(current, unit)}.`;
}
