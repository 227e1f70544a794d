import type { SpanRecord } from "./records.ts";

export type Linked = Pick<SpanRecord, "spanId" | "parentSpanId" | "startTime" | "durationMs">;

export interface TreeRow<Item> {
  span: Item;
  depth: number;
  isLastChild: boolean;
}

/** Depth first, siblings by start. Each span comes once, also if its parent is missing or parents form a loop. */
export function inTreeOrder<Item extends Linked>(spans: readonly Item[]): TreeRow<Item>[] {
  // Some SDKs start spans on whole milliseconds; of those, the one that ended first most likely began first.
  const sorted = spans.toSorted((a, b) => a.startTime - b.startTime || a.durationMs - b.durationMs);
  const children = new Map<string | null, Item[]>(sorted.map(({ spanId }) => [spanId, []]));
  const tops: Item[] = [];
  for (const span of sorted) (children.get(span.parentSpanId) ?? tops).push(span);

  const rows: TreeRow<Item>[] = [];
  const seen = new Set<Item>();
  // A stack, because a chain of spans can be deeper than recursion goes.
  const stack: TreeRow<Item>[] = [];
  const visit = (siblings: Item[], depth: number): void => {
    for (let at = siblings.length - 1; at >= 0; at--)
      stack.push({ span: siblings[at] as Item, depth, isLastChild: at === siblings.length - 1 });
  };
  visit(sorted, 0);
  visit(tops, 0);
  for (let row = stack.pop(); row && seen.size < sorted.length; row = stack.pop()) {
    if (seen.has(row.span)) continue;
    seen.add(row.span);
    rows.push(row);
    visit(children.get(row.span.spanId) ?? [], row.depth + 1);
  }
  return rows;
}
