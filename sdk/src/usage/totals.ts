import type { SpanRecord, Totals, Usage } from "../core/records.ts";
import { inTreeOrder, type Linked } from "../core/tree.ts";

export const TOKEN_KINDS = [
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "reasoningTokens",
] as const;

export type MeteredSpan = Linked & Pick<SpanRecord, "type" | "status" | "attributes">;

interface Tally {
  usage: Usage;
  cost: number;
  hasUnknownCost: boolean;
}

export function amountOf(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 ? value : undefined;
}

export function usageOf(attributes: SpanRecord["attributes"]): Usage {
  const usage: Usage = {};
  for (const kind of TOKEN_KINDS) {
    const count = amountOf(attributes[kind]);
    if (count !== undefined) usage[kind] = count;
  }
  return usage;
}

/**
 * Frameworks repeat their children's usage on the parent. So a span counts for what it reports or for what its
 * descendants do, whichever is more, and never for both.
 */
export function totalsOf(spans: readonly MeteredSpan[]): Totals {
  if (!spans.some(isMetered)) return { usage: {}, costUsd: 0, knownCostUsd: 0 };
  /** By depth: the sum over the siblings seen so far. Backwards, children come just before their parent. */
  const sums: (Tally | undefined)[] = [];
  for (const { span, depth } of inTreeOrder(spans).reverse()) {
    const below = sums[depth + 1];
    sums[depth + 1] = undefined;
    const tally = isMetered(span) ? withOwn(span, below) : below;
    if (tally) sums[depth] = sum(sums[depth], tally);
  }
  const { usage = {}, cost = 0, hasUnknownCost } = sums[0] ?? {};
  return { usage, costUsd: hasUnknownCost ? null : cost, knownCostUsd: cost };
}

function isMetered({ type, attributes }: MeteredSpan): boolean {
  return (
    type === "llm" ||
    attributes.inputTokens !== undefined ||
    attributes.outputTokens !== undefined ||
    attributes.costUsd !== undefined
  );
}

function withOwn({ attributes, status, type }: MeteredSpan, below: Tally | undefined): Tally {
  const own = usageOf(attributes);
  const cost = amountOf(attributes.costUsd);
  // A tool's fee is its own, and no repeat of the model calls inside it.
  if (cost !== undefined && tokensIn(own) === 0 && (type === "tool" || type === "retrieval"))
    return sum(below, { usage: own, cost, hasUnknownCost: false });

  const surplus = tokensIn(own) - tokensIn(below?.usage ?? {});
  // A call that was refused, or replayed, used nothing. One that was cut off used an unknown amount.
  const wasRefused = status === "error" && attributes.timeToFirstTokenMs === undefined;
  const isFree = tokensIn(own) === 0 && (wasRefused || attributes.replayed === true);
  const hasUnknownCost =
    cost !== undefined ? surplus < 0 && below?.hasUnknownCost : below ? surplus > 0 || below.hasUnknownCost : !isFree;
  return {
    usage: combine(own, below?.usage ?? {}, Math.max),
    cost: Math.max(cost ?? 0, below?.cost ?? 0),
    hasUnknownCost: hasUnknownCost ?? false,
  };
}

function sum(a: Tally | undefined, b: Tally): Tally {
  if (!a) return b;
  return {
    usage: combine(a.usage, b.usage, (x, y) => x + y),
    cost: a.cost + b.cost,
    hasUnknownCost: a.hasUnknownCost || b.hasUnknownCost,
  };
}

function combine(a: Usage, b: Usage, join: (a: number, b: number) => number): Usage {
  const usage: Usage = {};
  for (const kind of TOKEN_KINDS)
    if ((a[kind] ?? b[kind]) !== undefined) usage[kind] = join(a[kind] ?? 0, b[kind] ?? 0);
  return usage;
}

function tokensIn({ inputTokens = 0, outputTokens = 0 }: Usage): number {
  return inputTokens + outputTokens;
}
