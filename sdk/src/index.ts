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
export { ConsoleExporter, formatTrace } from "./exporters/console.ts";
export { JsonExporter } from "./exporters/json.ts";
export { costOf, type Price } from "./usage/cost.ts";
