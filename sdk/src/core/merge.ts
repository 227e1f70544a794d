import { totalsOf } from "../usage/totals.ts";
import type { SpanRecord, TraceRecord } from "./records.ts";

/** Every span of a record, its root first. */
export function spansOf(trace: TraceRecord): SpanRecord[] {
  const { spanId, parentSpanId, name, type, status, startTime, durationMs, attributes, error } = trace;
  const root = { spanId, parentSpanId, name, type, status, startTime, durationMs, attributes, ...(error && { error }) };
  return [root, ...trace.spans];
}

/** Joins the records that share a `traceId`: the parts of a long trace, and those from other processes. */
export function mergeTraces(records: Iterable<TraceRecord>): TraceRecord[] {
  const byTrace = Map.groupBy(records, (record) => record.traceId);
  return [...byTrace.values()].map((parts) => (parts.length === 1 ? (parts[0] as TraceRecord) : merge(parts)));
}

function merge(parts: TraceRecord[]): TraceRecord {
  const ordered = parts.toSorted((a, b) => Number(a.status !== "running") - Number(b.status !== "running"));
  const spans = new Map(ordered.flatMap(spansOf).map((span) => [span.spanId, span]));
  const tops = ordered.filter(({ parentSpanId }) => !spans.has(parentSpanId ?? ""));
  const { late: _late, ...root } = (tops.length > 0 ? tops : ordered).reduce((a, b) =>
    b.startTime <= a.startTime ? b : a,
  );
  const all = [...spans.values()].sort((a, b) => a.startTime - b.startTime);
  return { ...root, ...totalsOf(all), spans: all.filter((span) => span.spanId !== root.spanId) };
}
