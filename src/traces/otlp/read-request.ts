import { z } from "zod";
import type { Json, Price, RecordedError, SpanStatus } from "#sdk";
import { maskCredentials, OWN_NAMES, priceSpan, snapshot } from "#sdk/toolkit";
import { invalidInput } from "../../errors.ts";
import type { ReceivedSpan } from "../save-spans.ts";
import { translate } from "./conventions.ts";
import { type Attributes, keyValues, listOf } from "./values.ts";

const LIMITS = { maxValueLength: 1_000_000 };
/** The year 2286. */
const LATEST_MS = 1e13;

const text = z.string().nullish();
const id = z
  .union([z.string(), z.instanceof(Uint8Array)])
  .nullish()
  .transform((given) =>
    given instanceof Uint8Array ? Buffer.from(given).toString("hex") : (given ?? "").toLowerCase(),
  );
const time = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((nanoseconds) => Number(nanoseconds) / 1e6);

const otlpSpan = z.object({
  traceId: id,
  spanId: id,
  parentSpanId: id,
  name: text,
  startTimeUnixNano: time,
  endTimeUnixNano: time,
  attributes: keyValues,
  events: listOf(z.object({ name: text, timeUnixNano: time, attributes: keyValues })),
  status: z.object({ code: z.union([z.number(), z.string()]).nullish(), message: text }).nullish(),
});
type OtlpSpan = z.infer<typeof otlpSpan>;

const request = z.object({
  resourceSpans: listOf(
    z.object({
      resource: z.object({ attributes: keyValues }).nullish(),
      scopeSpans: listOf(z.object({ spans: listOf(otlpSpan) })),
    }),
  ),
});

/** The sound spans of an export request, and a reason for each of the others. */
export function readRequest(
  message: unknown,
  prices?: Record<string, Price>,
): { spans: ReceivedSpan[]; faults: string[] } {
  const read = request.safeParse(message);
  if (!read.success) throw invalidInput(read.error);
  const spans: ReceivedSpan[] = [];
  const faults: string[] = [];
  for (const { resource, scopeSpans } of read.data.resourceSpans) {
    for (const span of scopeSpans.flatMap((scope) => scope.spans)) {
      const fault = faultOf(span);
      if (fault) faults.push(fault);
      else spans.push(received(span, resource?.attributes ?? new Map()));
    }
  }
  for (const span of spans) priceSpan(span, prices);
  return { spans, faults };
}

const isId = (hex: string, length: number) => hex.length === length && /^[\da-f]+$/.test(hex) && /[^0]/.test(hex);

function faultOf({ traceId, spanId, parentSpanId, startTimeUnixNano: start }: OtlpSpan): string | undefined {
  if (!isId(traceId, 32)) return "traceId must be 16 bytes, not all zero: in JSON, 32 hex digits.";
  if (!isId(spanId, 16) || !(isId(parentSpanId, 16) || /^0*$/.test(parentSpanId)))
    return "spanId and parentSpanId must be 8 bytes: in JSON, 16 hex digits.";
  return start > 0 && start < LATEST_MS ? undefined : "startTimeUnixNano must be nanoseconds since 1970.";
}

function received(span: OtlpSpan, resource: Attributes): ReceivedSpan {
  const { traceId, spanId, parentSpanId, startTimeUnixNano: startTime, endTimeUnixNano: endTime } = span;
  const ownStatus = span.attributes.get(OWN_NAMES.status);
  span.attributes.delete(OWN_NAMES.status);
  const hasFailed = span.status?.code === 2 || span.status?.code === "STATUS_CODE_ERROR";
  const status: SpanStatus = hasFailed
    ? "error"
    : ownStatus === "aborted" || ownStatus === "unfinished"
      ? ownStatus
      : "success";
  const error = status === "success" ? undefined : errorOf(span, hasFailed);
  const label = (...names: string[]) =>
    names.map((name) => resource.get(name) ?? span.attributes.get(name)).find((value) => typeof value === "string");

  for (const name of ["session.id", "user.id"]) {
    const value = label(name);
    if (value && !span.attributes.has(name)) span.attributes.set(name, value);
  }
  const { type, attributes } = translate(span.attributes);
  const events = span.events
    .filter(({ name }) => !error || name !== "exception")
    .map((event) => ({
      name: event.name ?? "",
      time: event.timeUnixNano || 0,
      attributes: Object.fromEntries(event.attributes),
    }));
  if (events.length > 0) attributes.set("events", events);
  return {
    traceId,
    spanId,
    parentSpanId: isId(parentSpanId, 16) ? parentSpanId : null,
    name: maskCredentials(span.name ?? ""),
    type,
    status,
    startTime,
    durationMs: endTime > startTime && endTime < LATEST_MS ? endTime - startTime : 0,
    // Other SDKs mask nothing.
    attributes: Object.fromEntries([...attributes].map(([key, value]) => [key, snapshot(key, value, LIMITS)])),
    ...(error && { error }),
    serviceName: label("service.name"),
    environment: label("deployment.environment.name", "deployment.environment"),
  };
}

function errorOf({ events, status, attributes }: OtlpSpan, hasFailed: boolean): RecordedError | undefined {
  const exception = events.findLast(({ name }) => name === "exception")?.attributes;
  if (!exception && !hasFailed) return undefined;
  const textOf = (value: Json | undefined) =>
    typeof value === "string" ? String(snapshot("", value, LIMITS)) : undefined;
  const name = textOf(exception?.get("exception.type") ?? attributes.get("error.type")) ?? "Error";
  const stack = textOf(exception?.get("exception.stacktrace"));
  attributes.delete("error.type");
  return {
    name,
    message: textOf(exception?.get("exception.message") ?? status?.message) ?? "",
    ...(stack && { stack }),
  };
}
