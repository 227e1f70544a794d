import { activeSpan, createTracer, type Tracer } from "#sdk";

/** Joins the trace that a door or a job has started. Outside any, it records nothing. */
export const joiningTracer: Tracer = createTracer({ exporter: null });

export const inSpan: Tracer["span"] = joiningTracer.span;

export function currentTraceId(): string {
  return (activeSpan() ?? inSpan("untraced", (span) => span)).traceId;
}

/** The spans that figures and metrics are read from. */
export const SPANS = { answer: "answer", retrieve: "retrieve", write: "write answer", quote: "quote answer" } as const;
