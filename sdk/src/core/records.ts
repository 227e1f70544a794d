export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type SpanType = "llm" | "tool" | "retrieval" | "agent" | "custom";

/** `aborted`: its caller stopped it. `unfinished`: the process ended, or its stream was dropped, before it did. */
export type SpanStatus = "running" | "success" | "error" | "aborted" | "unfinished";

export interface RecordedError {
  name: string;
  message: string;
  stack?: string;
}

/** A count that a provider did not report is left out, which is not the same as zero. */
export interface Usage {
  /** All of them, those read from or written to a cache included. */
  inputTokens?: number;
  /** All of them, reasoning included. */
  outputTokens?: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
}

export interface Totals {
  usage: Usage;
  /** Null when the price or the tokens of any call are unknown. */
  costUsd: number | null;
  /** What the calls with a known price cost: a lower bound. */
  knownCostUsd: number;
}

export interface SpanRecord {
  spanId: string;
  parentSpanId: string | null;
  name: string;
  type: SpanType;
  status: SpanStatus;
  /** Milliseconds since 1970, with fractions. */
  startTime: number;
  durationMs: number;
  attributes: Record<string, Json>;
  error?: RecordedError;
}

/**
 * A trace's root span, and the spans below it. Nearly every trace is exported once. One that is very long, or whose
 * spans outlive it, is exported in parts with the same ids, which `mergeTraces` joins.
 */
export interface TraceRecord extends SpanRecord, Totals {
  traceId: string;
  serviceName?: string;
  environment?: string;
  sessionId?: string;
  userId?: string;
  /** Set on a part that follows the one in which the root ended. */
  late?: true;
  /** In the order in which they started. */
  spans: SpanRecord[];
}

export interface Exporter {
  /** Throwing or rejecting counts the trace's spans as dropped. The record is shared: do not change it. */
  export(trace: TraceRecord): void | Promise<void>;
  /** Sends whatever is waiting, now. */
  flush?(): Promise<void>;
  /** The same, for a process that is exiting and can await nothing. Throws if anything is lost. */
  flushSync?(): void;
}
