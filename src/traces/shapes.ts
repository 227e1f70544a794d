import { z } from "zod";
import { pastReveals } from "../access/masking.ts";

export const spanType = z.enum(["llm", "tool", "retrieval", "agent", "custom"]);
export const spanStatus = z.enum(["running", "success", "error", "aborted", "unfinished"]);

const count = z.number().optional();
const usage = z.object({
  inputTokens: count.describe("With the cached ones"),
  outputTokens: count.describe("With reasoning"),
  cacheReadTokens: count,
  cacheWriteTokens: count,
  reasoningTokens: count,
});

export const traceSummary = z.object({
  traceId: z.string(),
  name: z.string(),
  status: spanStatus,
  startTime: z.number().describe("Milliseconds since 1970"),
  durationMs: z.number(),
  serviceName: z.string().nullable(),
  environment: z.string().nullable(),
  sessionId: z.string().nullable(),
  userId: z.string().nullable(),
  spanCount: z.int(),
  errorCount: z.int(),
  usage,
  costUsd: z.number().nullable().describe("Null when the price or the tokens of any call are unknown"),
  knownCostUsd: z.number(),
});
export type TraceSummary = z.infer<typeof traceSummary>;

const span = z.object({
  spanId: z.string(),
  parentSpanId: z.string().nullable(),
  name: z.string(),
  type: spanType,
  status: spanStatus,
  startTime: z.number(),
  durationMs: z.number(),
});

export const spanRow = span.extend({
  depth: z.int(),
  figures: usage.extend({ costUsd: count, timeToFirstTokenMs: count, model: z.string().optional() }),
});
export type SpanRow = z.infer<typeof spanRow>;

export const visibility = z.enum(["shown", "masked", "withdrawn"]);

export const traceView = traceSummary.extend({
  spans: z.array(spanRow).describe("Depth first, without their attributes"),
  isMasked: z.boolean().describe("Whether revealing would show more"),
  reveals: pastReveals,
});
export type TraceView = z.infer<typeof traceView>;

export const spanDetail = span.extend({
  attributes: z.record(z.string(), z.unknown()),
  error: z.object({ name: z.string(), message: z.string(), stack: z.string().optional() }).optional(),
  hidden: z
    .record(z.string(), visibility)
    .describe("Attributes that are left out, and `error` if its message is. A hidden document has `hidden` itself."),
});

export const traceList = z.object({
  traces: z.array(traceSummary),
  next: z.string().nullable().describe("The cursor of the next page"),
  environments: z.array(z.string()),
});
export type TraceList = z.infer<typeof traceList>;

export const comparison = z.object({
  left: traceSummary,
  right: traceSummary,
  rows: z.array(
    z.object({
      left: spanRow.nullable(),
      right: spanRow.nullable(),
      differences: z.array(z.enum(["status", "model", "input", "output"])).describe("Masked text is not compared"),
    }),
  ),
});
export type Comparison = z.infer<typeof comparison>;
