export type {
  Attributes,
  Drop,
  RetrievedDocument,
  Span,
  SpanOptions,
  TraceOptions,
  Tracer,
  TracerOptions,
} from "./core/api.ts";
export { activeSpan } from "./core/context.ts";
export { mergeTraces, spansOf } from "./core/merge.ts";
export type {
  Exporter,
  Json,
  RecordedError,
  SpanRecord,
  SpanStatus,
  SpanType,
  Totals,
  TraceRecord,
  Usage,
} from "./core/records.ts";
export { createTracer } from "./core/tracer.ts";
export { inTreeOrder } from "./core/tree.ts";
export { BatchQueue, TransientError } from "./exporters/batch-queue.ts";
export { ConsoleExporter, formatTrace } from "./exporters/console.ts";
export { JsonExporter } from "./exporters/json.ts";
export { costOf, type Price, priceSpan } from "./usage/cost.ts";
export { totalsOf, usageOf } from "./usage/totals.ts";
export { maskCredentials } from "./values/credentials.ts";
