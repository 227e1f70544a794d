import { z } from "zod";

export const BASELINE_MODES = ["previous", "pinned", "window"] as const;
export const baselineMode = z.enum(BASELINE_MODES);
export type BaselineMode = z.infer<typeof baselineMode>;

export const gateStatus = z.enum(["PASS", "WARN", "FAIL"]);
export type GateStatus = z.infer<typeof gateStatus>;

export const severity = z.enum(["P0", "P1", "P2"]);
export type Severity = z.infer<typeof severity>;

const rate = z.number().min(0).max(1).nullable();

/** What is compared, of one case or as the mean of several. Rates run from 0 to 1, and null was not measured. */
export const measures = z.object({
  successRate: rate,
  citationIntegrity: rate,
  recallAtK: rate.describe("Of the expected sources, among the first 5"),
  ndcgAt10: rate,
  groundedClaimRate: rate,
  citationCoverageRate: rate,
  expectedFactsRate: rate,
  expectedPointsRate: rate,
  costUsd: z.number().min(0).nullable(),
});
export type Measures = z.infer<typeof measures>;

export const metricDelta = z.object({
  name: z.enum([...measures.keyof().options, "costPerSuccess"]),
  label: z.string(),
  unit: z.enum(["rate", "usd"]),
  baseline: z.number().nullable(),
  current: z.number().nullable(),
  delta: z.number().nullable().describe("`current - baseline`"),
  severity: severity.nullable().describe("Null when its status is PASS"),
  status: gateStatus.nullable().describe("Null when either side was not measured"),
});
export type MetricDelta = z.infer<typeof metricDelta>;

export const caseChange = z.enum(["regressed", "improved", "unchanged", "new", "edited"]);

export const caseComparison = z.object({
  change: caseChange.describe("A `new` or `edited` case is not compared, since the baseline ran no such case"),
  baselinePassed: z.boolean().nullable(),
  severity: severity.nullable(),
  reasons: z.array(z.string()).describe("Why it regressed or improved"),
  metrics: z.array(metricDelta),
});
export type CaseComparison = z.infer<typeof caseComparison>;

export const runComparison = z.object({
  mode: z.enum([...BASELINE_MODES, "file"]),
  baselineRunIds: z.array(z.string()),
  comparedCases: z.int().describe("`metrics` are over these alone, on both sides"),
  removedCases: z.array(z.string()).describe("The ids of the baseline's cases that the suite no longer has"),
  metrics: z.array(metricDelta),
});
export type RunComparison = z.infer<typeof runComparison>;

export const finding = z.object({ status: z.enum(["WARN", "FAIL"]), severity, message: z.string() });
export type Finding = z.infer<typeof finding>;

export const gate = z.object({
  status: gateStatus,
  severity: severity.nullable().describe("The worst of the findings"),
  findings: z.array(finding),
});
export type Gate = z.infer<typeof gate>;

/** All that a later run needs of earlier ones. It holds nothing that differs between machines. */
export const baseline = z.object({
  format: z.literal(1),
  cases: z.array(
    z.object({
      id: z.string(),
      asks: z.string().describe("A hash of its questions"),
      expects: z.string().describe("A hash of what it expects"),
      measures,
      sources: z.array(z.string()).describe("The externalIds of the first 5 that were retrieved"),
    }),
  ),
});
export type Baseline = z.infer<typeof baseline>;
export type BaselineCase = Baseline["cases"][number];
