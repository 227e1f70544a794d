import type { SpanRow, TraceSummary, Usage } from "../backend/shapes.ts";

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const inDollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

export const amount = (value: number) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
export const percent = (share: number) => `${threeDigits.format(share * 100)}%`;
export const score = (value: number) => value.toFixed(3);

export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ["ms", 1];
  return `${threeDigits.format(Number((ms / size).toFixed(2)))} ${unit}`;
}

/** A call often costs less than a cent. */
export function dollars(usd: number): string {
  return usd >= 0.1 ? inDollars.format(usd) : `$${threeDigits.format(usd)}`;
}

export function cost({ costUsd, knownCostUsd }: Pick<TraceSummary, "costUsd" | "knownCostUsd">): string {
  if (costUsd !== null) return dollars(costUsd);
  return knownCostUsd > 0 ? `at least ${dollars(knownCostUsd)}` : "unknown";
}

/** Undefined when none were reported, which is not zero. */
export function tokensIn({ inputTokens, outputTokens }: Usage): number | undefined {
  return (inputTokens ?? outputTokens) === undefined ? undefined : (inputTokens ?? 0) + (outputTokens ?? 0);
}

export function tokens(usage: Usage): string | undefined {
  return tokensIn(usage)?.toLocaleString("en");
}

/** Undefined for a span that is not the kind to cost anything. */
export function spanCost({ type, figures }: SpanRow): string | undefined {
  if (figures.costUsd !== undefined) return dollars(figures.costUsd);
  return type === "llm" ? "unknown" : undefined;
}
