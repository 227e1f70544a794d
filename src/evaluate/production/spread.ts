import { z } from "zod";
import { measure, ratio } from "../../traces/reports/period.ts";

export const spread = z.object({ min: measure, max: measure, avg: measure, p50: measure, p95: measure });
export type Spread = z.infer<typeof spread>;

/** Of the values that were measured. A percentile is the nearest rank, so some reply really has it. */
export function spreadOf(values: (number | null)[]): Spread {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  const at = (percent: number) => sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)] ?? null;
  const sum = sorted.reduce((sum, value) => sum + value, 0);
  return { min: at(0), max: at(100), avg: ratio(sum, sorted.length), p50: at(50), p95: at(95) };
}
