import type { Totals } from "../core/records.ts";

export function formatDuration(ms: number): string {
  if (ms < 10_000) return `${Math.round(ms)}ms`;
  return ms < 600_000 ? `${(ms / 1000).toFixed(1)}s` : `${Math.round(ms / 60_000)}min`;
}

export function formatCost({ costUsd, knownCostUsd }: Pick<Totals, "costUsd" | "knownCostUsd">): string {
  const dollars = `$${
    knownCostUsd < 1
      ? Number(knownCostUsd.toPrecision(3))
          .toFixed(8)
          .replace(/0{1,6}$/, "")
      : knownCostUsd.toFixed(2)
  }`;
  if (costUsd !== null) return dollars;
  return knownCostUsd > 0 ? `at least ${dollars}` : "unknown";
}
