import type { SpanRow, TraceSummary, Usage } from "../backend/shapes.ts";

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const inDollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
  ["ms", 1],
  ["µs", 0.001],
] as const;

export const amount = (value: number) => (value < 100 ? threeDigits : whole).format(value);
export const percent = (share: number) => `${threeDigits.format(share * 100)}%`;
export const score = (value: number) => value.toFixed(3);

export function duration(exactMs: number): string {
  const ms = Math.round(exactMs * 1000) / 1000;
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ["ms", 1];
  return `${threeDigits.format(ms / size)} ${unit}`;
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
  const count = tokensIn(usage);
  return count === undefined ? undefined : amount(count);
}

/** Undefined for a span that is not the kind to cost anything. */
export function spanCost({ type, figures }: SpanRow): string | undefined {
  if (figures.costUsd !== undefined) return dollars(figures.costUsd);
  return type === "llm" ? "unknown" : undefined;
}
