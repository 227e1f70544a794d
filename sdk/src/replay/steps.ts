import { REPLAY } from "../core/attributes.ts";
import { spansOf } from "../core/merge.ts";
import type { SpanRecord, TraceRecord } from "../core/records.ts";
import { isStep } from "../core/span.ts";
import { inTreeOrder } from "../core/tree.ts";

/** The outermost model, tool and retrieval calls, by start. What ran inside one is part of it. */
export function stepsOf(traces: TraceRecord[]): SpanRecord[] {
  const steps: SpanRecord[] = [];
  let stepDepth = Number.POSITIVE_INFINITY;
  for (const { span, depth } of inTreeOrder(traces.flatMap(spansOf))) {
    if (depth > stepDepth) continue;
    const counts = isStep(span.type) && !span.attributes[REPLAY.skip];
    stepDepth = counts ? depth : Number.POSITIVE_INFINITY;
    if (counts) steps.push(span);
  }
  return steps.sort((a, b) => a.startTime - b.startTime);
}
