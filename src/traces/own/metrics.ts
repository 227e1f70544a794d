import { Counter, Histogram, Registry } from "prom-client";
import { type Json, type SpanRecord, spansOf, type TraceRecord } from "#sdk";
import { SPANS } from "../in-span.ts";
import { isTrial, listIn } from "./figures.ts";
import type { Tracing } from "./tracing.ts";

const REQUEST_LABELS = ["route", "method", "status"];

/** Prometheus metrics of this process, read from its own traces. */
export function createMetrics({ events }: Tracing): Registry {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[] = []) =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string, buckets: number[], labelNames: string[] = []) => {
    const metric = new Histogram({ name, help, buckets, labelNames, registers });
    return (value: Json | undefined, labels = {}) => typeof value === "number" && metric.observe(labels, value);
  };

  const firstToken = histogram(
    "chat_ttft_seconds",
    "Time until the first sentence of an answer.",
    [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10],
  );
  const answerTime = histogram(
    "chat_total_duration_seconds",
    "Time until an answer is whole.",
    [0.5, 1, 2, 3, 5, 10, 15, 30, 60],
  );
  const grounding = histogram(
    "grounding_rate",
    "Share of an answer's sentences that a source supports.",
    [0, 0.5, 0.7, 0.8, 0.9, 0.95, 1],
  );
  const searchTime = histogram(
    "rag_retrieval_duration_seconds",
    "Time of a retrieval.",
    [0.05, 0.1, 0.25, 0.5, 0.75, 1, 2, 5],
  );
  const chunks = histogram(
    "rag_chunks_returned",
    "Chunks that a retrieval returned.",
    [0, 1, 2, 3, 5, 8, 10, 15, 20, 30],
  );
  const sources = histogram(
    "rag_sources_returned",
    "Distinct sources among those chunks.",
    [0, 1, 2, 3, 4, 5, 6, 8, 10],
  );
  const repeats = histogram(
    "rag_dedup_sources_saved",
    "Chunks from a source that was already among them.",
    [0, 1, 2, 3, 5, 10],
  );
  const similarity = histogram(
    "rag_top_similarity",
    "Highest cosine among those chunks.",
    [0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95],
  );
  const modelTime = histogram(
    "llm_duration_seconds",
    "Time of a call to a language model.",
    [0.5, 1, 2, 3, 5, 10, 15, 30],
  );
  const inputTokens = counter("llm_tokens_input_total", "Tokens sent to providers.");
  const outputTokens = counter("llm_tokens_output_total", "Tokens that providers wrote.");
  const requests = counter("http_requests_total", "HTTP requests.", REQUEST_LABELS);
  const requestTime = histogram(
    "http_request_duration_seconds",
    "Time until a response has ended.",
    [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10],
    REQUEST_LABELS,
  );
  const errors = counter(
    "errors_total",
    "Failed requests, jobs, answers and model calls, degraded answers and lost spans.",
    ["type"],
  );
  for (const type of ["request", "job", "answer", "llm", "degraded", "dropped_span"]) errors.inc({ type }, 0);

  function observe({ name, type, status, startTime, durationMs, attributes }: SpanRecord, trace: TraceRecord): void {
    const seconds = durationMs / 1000;
    const role = attributes.route ? "request" : attributes.job ? "job" : type === "llm" ? "llm" : name;
    if (status === "error" && ["request", "job", "llm", SPANS.answer].includes(role)) errors.inc({ type: role });
    if (role === "request") {
      const labels = {
        route: String(attributes.route),
        method: String(attributes.method),
        status: String(attributes.httpStatus),
      };
      requests.inc(labels);
      requestTime(seconds, labels);
    } else if (role === "llm" && attributes.operation !== "embeddings") {
      modelTime(seconds);
    } else if (role === SPANS.answer && status === "success") {
      const waited = (startTime - trace.startTime) / 1000;
      firstToken(waited + Number(attributes.timeToFirstTokenMs) / 1000);
      answerTime(waited + seconds);
      grounding(attributes.groundingRate);
      if (listIn(attributes.degradedStages).length > 0) errors.inc({ type: "degraded" });
    } else if (role === SPANS.retrieve && status === "success") {
      const [chunkCount, sourceCount] = [listIn(attributes.documents).length, listIn(attributes.sourceIds).length];
      searchTime(seconds);
      chunks(chunkCount);
      sources(sourceCount);
      repeats(chunkCount - sourceCount);
      similarity(attributes.similarityMax);
    }
  }

  events.on("drop", (spans) => errors.inc({ type: "dropped_span" }, spans));
  events.on("trace", (trace) => {
    inputTokens.inc(trace.usage.inputTokens ?? 0);
    outputTokens.inc(trace.usage.outputTokens ?? 0);
    const skipped: string[] = isTrial(trace) ? [SPANS.answer, SPANS.retrieve] : [];
    for (const span of trace.late || trace.status === "running" ? trace.spans : spansOf(trace))
      if (!skipped.includes(span.name)) observe(span, trace);
  });
  return registry;
}
