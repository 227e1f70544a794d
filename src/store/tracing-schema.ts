import type { SpanStatus, SpanType } from "#sdk";

type Json = string;
/** Milliseconds since 1970. */
type Time = number;
type Flag = 0 | 1;

/** One answer, search or sync. These rows hold no text of a question or a source, and outlive their traces. */
interface Measured {
  /** The span's id. */
  id: string;
  traceId: string;
  at: Time;
  /** Hours since 1970, so that both stores group alike. */
  hour: number;
  /** Such as `,folder,upload,`. */
  connectors: string;
  status: SpanStatus;
  durationMs: number;
}

export interface TracingSchema {
  projects: { id: string; name: string; createdAt: string };
  projectMembers: { projectId: string; userId: string };
  projectKeys: { id: string; projectId: string; name: string; hash: string; start: string; createdAt: string };

  traces: {
    projectId: string;
    traceId: string;
    /** The name and status are the root's, or the earliest span's until the root has come. */
    name: string;
    status: SpanStatus;
    hasRoot: Flag;
    startTime: Time;
    endTime: Time;
    serviceName: string | null;
    environment: string | null;
    sessionId: string | null;
    userId: string | null;
    spanCount: number;
    errorCount: number;
    /** Null from when more spans arrive until it is next read. */
    totals: Json | null;
    /** In TracePilot's own traces: every source whose text may be in it, and who may read a folder job's report. */
    sourceIds: Json;
    readers: Json | null;
    receivedAt: string;
  };
  spans: {
    projectId: string;
    traceId: string;
    spanId: string;
    parentSpanId: string | null;
    name: string;
    type: SpanType;
    status: SpanStatus;
    startTime: Time;
    durationMs: number;
    /** The few attributes that a waterfall and totals need, so that they read none of the rest. */
    figures: Json;
    error: Json | null;
    attributes: Json;
  };

  answerFigures: Measured & {
    userId: string | null;
    conversation: string;
    /** What failed or was degraded, in words of our own. */
    failure: string | null;
    retrievalMs: number;
    generationMs: number;
    inputTokens: number;
    outputTokens: number;
    knownCostUsd: number;
    isUnpriced: Flag;
    citations: number;
    intactCitations: number;
    openedCitations: number;
    /** The cited ones. */
    chunkIds: Json;
  };
  searchFigures: Measured & {
    userId: string | null;
    chunks: number;
    topSimilarity: number | null;
    opened: number;
    openedInTopFive: number;
    /** Best first. */
    chunkIds: Json;
  };
  syncFigures: Measured & { channel: string; documents: number };
  clicks: { traceId: string; chunkId: string; at: Time };
}
