import { isJsonObject } from "../core/attributes.ts";
import { mergeTraces, spansOf } from "../core/merge.ts";
import type { Json, SpanRecord, Totals, TraceRecord } from "../core/records.ts";

export interface EvalCase {
  /** The trace's id. */
  id: string;
  name: string;
  input: Json;
  /** What the agent answered in this run. Correct it where the run was wrong. Null if the run failed. */
  expectedOutput: Json;
  /** The text of the documents that it retrieved. */
  context: string[];
  retrievedIds: string[];
  toolCalls: { name: string; input: Json; output: Json }[];
  metadata: Totals & Pick<TraceRecord, "status" | "durationMs" | "sessionId" | "environment">;
}

/** One case for each trace. A trace with no input or output of its own takes that of its first and last step. */
export function toEvalCases(traces: TraceRecord | TraceRecord[]): EvalCase[] {
  return mergeTraces([traces].flat()).map((trace) => {
    const { status, durationMs, sessionId, environment, usage, costUsd, knownCostUsd } = trace;
    const spans = spansOf(trace);
    const asked = spans
      .map(({ attributes }) => attributes.input ?? attributes.query)
      .find((input) => input !== undefined);
    const lastOutputOf = (wanted: string) => spans.findLast(({ type }) => type === wanted)?.attributes.output;
    const answer = trace.attributes.output ?? lastOutputOf("llm") ?? lastOutputOf("agent");
    const documents = spans.flatMap(documentsOf);
    return {
      id: trace.traceId,
      name: trace.name,
      input: asked ?? null,
      expectedOutput: status === "success" ? (answer ?? null) : null,
      context: [...new Set(documents.flatMap(({ text }) => (typeof text === "string" ? text : [])))],
      retrievedIds: [...new Set(documents.flatMap(({ id }) => (id === undefined || id === null ? [] : String(id))))],
      toolCalls: toolSpansOf(spans).map(({ name, attributes: { toolName = name, input = null, output = null } }) => ({
        name: String(toolName),
        input,
        output,
      })),
      metadata: { status, durationMs, sessionId, environment, usage, costUsd, knownCostUsd },
    };
  });
}

/** The cases as JSON Lines, which evaluation tools import as a dataset. */
export function toJsonLines(cases: EvalCase[]): string {
  return cases.map((one) => `${JSON.stringify(one)}\n`).join("");
}

/** A framework, a client and a server may each have a span for the one call. */
function toolSpansOf(spans: SpanRecord[]): SpanRecord[] {
  const tools = new Map<string | null, SpanRecord>(
    spans.filter(({ type }) => type === "tool").map((span) => [span.spanId, span]),
  );
  return [...tools.values()].filter((span) => !tools.has(span.parentSpanId));
}

function documentsOf({ type, attributes }: SpanRecord): Record<string, Json>[] {
  const found = attributes.documents ?? (type === "retrieval" ? attributes.output : undefined);
  if (!Array.isArray(found)) return [];
  return found.map((item) => (typeof item === "string" ? { text: item } : item)).filter(isJsonObject);
}
