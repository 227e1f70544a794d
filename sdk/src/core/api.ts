import type { Price } from "../usage/cost.ts";
import type { Exporter, SpanRecord, SpanType, Usage } from "./records.ts";

export interface RetrievedDocument {
  /** The chunk's id. */
  id: string;
  /** The similarity, or whichever score ranked it. */
  score?: number;
  rerankScore?: number;
  source?: string;
  text?: string;
  [field: string]: unknown;
}

/** Any value is safe under any key. These keys have a meaning for exporters, totals and replay. */
export interface Attributes extends Usage {
  input?: unknown;
  output?: unknown;
  provider?: string;
  model?: string;
  /** The model that answered, where it differs from the one asked for. It decides the price. */
  responseModel?: string;
  temperature?: number;
  /** Worked out from the model and the tokens, unless you set it. */
  costUsd?: number;
  toolName?: string;
  query?: unknown;
  topK?: number;
  scoreThreshold?: number;
  source?: unknown;
  embeddingModel?: string;
  rerankModel?: string;
  similarityMetric?: string;
  /** Best first. Their scores also give `similarityMin`, `similarityMax` and `similarityAvg`. */
  documents?: readonly RetrievedDocument[];
  [key: string]: unknown;
}

export interface SpanOptions {
  /** `custom` by default, and `agent` for a trace. */
  type?: SpanType;
  attributes?: Attributes;
  /** Ends the span as `aborted` when it fires. */
  signal?: AbortSignal;
}

export interface TraceOptions extends SpanOptions {
  sessionId?: string;
  userId?: string;
  /** A W3C `traceparent`, to continue another process's trace. An invalid one is ignored. */
  traceparent?: string;
}

/**
 * Runs the work inside a new span, and returns or throws exactly what it does. The span ends when the work settles.
 * If that gives an async generator or a `ReadableStream`, it ends when the stream is consumed, aborted or fails.
 */
export interface RunInSpan<Options> {
  <Result>(name: string, work: (span: Span) => Result): Result;
  <Result>(name: string, options: Options, work: (span: Span) => Result): Result;
}

export interface Span {
  readonly traceId: string;
  readonly spanId: string;
  /** The W3C header that makes another process's spans children of this one. */
  readonly traceparent: string;
  /** The parent is the active span if that lies below this one, and this one otherwise. */
  span: RunInSpan<SpanOptions>;
  /** For work that no callback encloses. End the span yourself. */
  startSpan(name: string, options?: SpanOptions): Span;
  /** Makes this the active span while the work runs. It neither ends the span nor catches anything. */
  activate<Result>(work: () => Result): Result;
  /** The value is copied now, with credentials masked. */
  setAttribute(key: string, value: unknown): this;
  setAttributes(attributes: Attributes): this;
  /** Records `timeToFirstTokenMs`, the first time that it is called. */
  markFirstToken(): void;
  /** Only the first ending counts. */
  end(status?: "success" | "aborted" | "unfinished"): void;
  /** Ends the span as `error`, or as `aborted` for an `AbortError`. */
  fail(error: unknown): void;
  /**
   * For a span from `startSpan` that calls a model, a tool or a retriever. During a replay, this gives the recorded
   * step, to answer from in place of the call, or rejects with a `DivergenceError`. Otherwise it is undefined.
   */
  recorded(): Promise<SpanRecord> | undefined;
}

export interface Tracer {
  /** Always starts a new trace. */
  trace: RunInSpan<TraceOptions>;
  /** Joins the active trace, or starts one if there is none. */
  span: RunInSpan<TraceOptions>;
  startTrace(name: string, options?: TraceOptions): Span;
  startSpan(name: string, options?: TraceOptions): Span;
  /** Waits until every finished span is exported or dropped. It never rejects. */
  flush(): Promise<void>;
  /** Spans that an exporter lost, or had no room for. */
  readonly droppedSpans: number;
}

export interface TracerOptions {
  /** A `ConsoleExporter` by default. Null exports nothing. */
  exporter?: Exporter | Exporter[] | null;
  serviceName?: string;
  environment?: string;
  /** False keeps inputs, outputs, queries, state and documents' text out of traces. They then cannot be replayed. */
  recordContent?: boolean;
  /** Each attribute is cut at about this many characters: 262,144 by default. */
  maxValueLength?: number;
  /** Rewrites every recorded string, after credentials are masked. */
  mask?(text: string): string;
  /** By `model` or `provider:model`. They come before the built-in prices. */
  prices?: Record<string, Price>;
  /** How many spans may wait for each exporter: 200,000 by default. Further ones are dropped. */
  maxPendingSpans?: number;
  /** Told of every drop. By default, a warning is printed, at most once a minute. */
  onDrop?(drop: Drop): void;
}

export interface Drop {
  spans: number;
  cause: unknown;
}
