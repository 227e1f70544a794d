import { spansOf } from "../core/merge.ts";
import type { Json, SpanRecord, TraceRecord } from "../core/records.ts";
import { CONTENT_NAMES, OPERATIONS, OTLP_NAMES, OTLP_PROVIDERS, OWN_NAMES } from "./attribute-names.ts";

const KIND = { internal: 1, client: 3 };
const STATUS_ERROR = 2;
/** Keeps a trace's resource from being repeated for every span, and an item well below a batch's size. */
const ITEM_LENGTH = 500_000;

type Scalar = string | number | boolean;

/** The trace as `ResourceSpans` messages in OTLP's JSON. A root is sent once, when it has ended. */
export function encodeTrace(trace: TraceRecord): string[] {
  const resource = JSON.stringify({
    attributes: keyValues({
      "service.name": trace.serviceName ?? "unknown_service:node",
      "deployment.environment.name": trace.environment,
      "telemetry.sdk.name": "tracepilot",
      "telemetry.sdk.language": "nodejs",
    }),
  });
  const groups: string[][] = [];
  let length = ITEM_LENGTH;
  for (const span of trace.late || trace.status === "running" ? trace.spans : spansOf(trace)) {
    const json = JSON.stringify(encodeSpan(trace.traceId, span));
    if (length + json.length > ITEM_LENGTH) {
      groups.push([]);
      length = 0;
    }
    groups.at(-1)?.push(json);
    length += json.length;
  }
  return groups.map(
    (spans) => `{"resource":${resource},"scopeSpans":[{"scope":{"name":"tracepilot"},"spans":[${spans}]}]}`,
  );
}

export function requestBody(items: string[]): string {
  return `{"resourceSpans":[${items}]}`;
}

function encodeSpan(traceId: string, span: SpanRecord): object {
  const { error, status, type } = span;
  const endTimeUnixNano = nanoseconds(span.startTime + span.durationMs);
  const exception = error && {
    name: "exception",
    timeUnixNano: endTimeUnixNano,
    attributes: keyValues({
      "exception.type": error.name,
      "exception.message": error.message,
      "exception.stacktrace": error.stack,
    }),
  };
  return {
    traceId,
    spanId: span.spanId,
    parentSpanId: span.parentSpanId ?? undefined,
    name: span.name.toWellFormed(),
    kind: type === "llm" || type === "retrieval" ? KIND.client : KIND.internal,
    startTimeUnixNano: nanoseconds(span.startTime),
    endTimeUnixNano,
    attributes: keyValues(attributesOf(span)),
    events: exception && [exception],
    status: status === "error" ? { code: STATUS_ERROR, message: error?.message.toWellFormed() } : undefined,
  };
}

function attributesOf({ attributes, type, status, error }: SpanRecord): Record<string, Scalar | string[] | undefined> {
  const named = new Map<string, Scalar | string[] | undefined>([
    ["gen_ai.operation.name", OPERATIONS[type]],
    [OWN_NAMES.type, type],
    [OWN_NAMES.status, status === "aborted" || status === "unfinished" ? status : undefined],
    ["error.type", status === "error" ? error?.name : undefined],
  ]);
  const asJson: string[] = [];
  for (const [key, value] of Object.entries(attributes)) {
    const isContent = key === "input" || key === "output";
    const name = isContent ? CONTENT_NAMES[type][key] : Object.hasOwn(OTLP_NAMES, key) ? String(OTLP_NAMES[key]) : key;
    // Most backends show nested values badly, or refuse them.
    const isKept = isPlain(value) && !(isContent && Array.isArray(value));
    named.set(name, isKept ? value : JSON.stringify(value));
    if (!isKept) asJson.push(name);
  }
  const { provider } = attributes;
  if (typeof provider === "string" && Object.hasOwn(OTLP_PROVIDERS, provider))
    named.set("gen_ai.provider.name", OTLP_PROVIDERS[provider]);
  return Object.fromEntries(named.set(OWN_NAMES.json, asJson));
}

function isPlain(value: Json): value is Scalar | string[] {
  return Array.isArray(value) ? value.every((item) => typeof item === "string") : typeof value !== "object";
}

function keyValues(values: Record<string, Scalar | string[] | undefined>): object[] {
  return Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : { key: key.toWellFormed(), value: anyValue(value) },
  );
}

function anyValue(value: Scalar | string[]): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  // Half a surrogate pair is not UTF-8, and a strict collector would refuse the whole batch for it.
  if (typeof value === "string") return { stringValue: value.toWellFormed() };
  if (typeof value === "boolean") return { boolValue: value };
  return Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

function nanoseconds(ms: number): string {
  return `${Math.floor(ms)}${String(Math.floor((ms % 1) * 1e6)).padStart(6, "0")}`;
}
