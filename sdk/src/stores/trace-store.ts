import type { Exporter, TraceRecord } from "../core/records.ts";

export interface TraceFilter {
  name?: string;
  sessionId?: string;
  userId?: string;
  /** 100 by default. */
  limit?: number;
}

/** An exporter that can give its traces back, each with its parts joined. */
export interface TraceStore extends Exporter {
  get(traceId: string): Promise<TraceRecord | undefined>;
  /** Newest first. */
  list(filter?: TraceFilter): Promise<TraceRecord[]>;
}

export const FILTERS = ["name", "sessionId", "userId"] as const;
export const DEFAULT_LIMIT = 100;

export function newestFirst(traces: TraceRecord[]): TraceRecord[] {
  return traces.sort((a, b) => b.startTime - a.startTime);
}
