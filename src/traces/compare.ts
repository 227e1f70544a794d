import { firstDifference } from "#sdk/toolkit";
import { batchesOf, type Database } from "../store/store.ts";
import { summaryOf } from "./list-traces.ts";
import type { MaskedSpan } from "./mask-span.ts";
import { type OpenedTrace, readSpans, waterfallOf } from "./read-trace.ts";
import type { Comparison, SpanRow } from "./shapes.ts";

type Row = Comparison["rows"][number];
type Pair = Pick<Row, "left" | "right">;

/** Two runs side by side. A span is paired with the one of the same name and number under its parent's partner. */
export async function compareTraces(db: Database, left: OpenedTrace, right: OpenedTrace): Promise<Comparison> {
  const rows: Row[] = [];
  for (const pairs of batchesOf(align(await waterfallOf(db, left.row), await waterfallOf(db, right.row)))) {
    const read = async (trace: OpenedTrace, side: keyof Pair) => {
      const ids = pairs.flatMap((pair) => (pair.left && pair.right && pair[side]?.spanId) || []);
      const spans = new Map((await readSpans(db, trace, ids)).map((span) => [span.spanId, span]));
      return (pair: Pair) => spans.get(pair[side]?.spanId ?? "");
    };
    const [leftOf, rightOf] = [await read(left, "left"), await read(right, "right")];
    for (const pair of pairs) rows.push({ ...pair, differences: differencesOf(leftOf(pair), rightOf(pair)) });
  }
  return { left: await summaryOf(db, left.row), right: await summaryOf(db, right.row), rows };
}

/** Both lists are depth first, and so is the result. */
export function align(left: SpanRow[], right: SpanRow[]): Pair[] {
  const [leftChildren, rightChildren] = [childrenIn(left), childrenIn(right)];
  const [leftTops = [], rightTops = []] = [leftChildren.get(undefined), rightChildren.get(undefined)];
  const [leftRoot = null, rightRoot = null] = [leftTops[0], rightTops[0]];
  const aligned: Pair[] = [];
  // The roots belong together whatever their names.
  const stack = [
    { left: leftRoot, right: rightRoot },
    ...pairSiblings(leftTops.slice(1), rightTops.slice(1)),
  ].reverse();
  for (let pair = stack.pop(); pair; pair = stack.pop()) {
    aligned.push(pair);
    const below = pairSiblings(
      (pair.left && leftChildren.get(pair.left)) ?? [],
      (pair.right && rightChildren.get(pair.right)) ?? [],
    );
    for (const child of below.reverse()) stack.push(child);
  }
  return aligned;
}

function childrenIn(spans: SpanRow[]): Map<SpanRow | undefined, SpanRow[]> {
  const lineage: SpanRow[] = [];
  return Map.groupBy(spans, (span) => {
    lineage[span.depth] = span;
    return lineage[span.depth - 1];
  });
}

/** In the left's order, with each span that only the right has after the one that it followed there. */
function pairSiblings(left: SpanRow[], right: SpanRow[]): Pair[] {
  const unpaired = Map.groupBy(right.toReversed(), (span) => span.name);
  const pairs = left.map((span) => ({ left: span, right: unpaired.get(span.name)?.pop() ?? null }));
  const paired = new Set(pairs.map((pair) => pair.right));
  let previous: SpanRow | undefined;
  const following = Map.groupBy(right, (span) => {
    if (!paired.has(span)) return previous;
    previous = span;
    return "paired";
  });
  const after = (span: SpanRow | undefined) => following.get(span)?.map((one) => ({ left: null, right: one })) ?? [];
  return [...after(undefined), ...pairs.flatMap((pair) => [pair, ...(pair.right ? after(pair.right) : [])])];
}

function differencesOf(left: MaskedSpan | undefined, right: MaskedSpan | undefined): Row["differences"] {
  if (!left || !right) return [];
  const differs = (key: string) =>
    !left.hidden[key] &&
    !right.hidden[key] &&
    firstDifference(left.attributes[key], right.attributes[key], key, () => false);
  const found = {
    status: left.status !== right.status,
    model: differs("model"),
    input: ["input", "query", "question"].some(differs),
    output: differs("output"),
  };
  return (["status", "model", "input", "output"] as const).filter((key) => found[key]);
}
