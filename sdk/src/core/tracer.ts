import { ConsoleExporter } from "../exporters/console.ts";
import { snapshotError } from "../values/snapshot.ts";
import type { Drop, Span, TraceOptions, Tracer, TracerOptions } from "./api.ts";
import { activeSpan } from "./context.ts";
import { Delivery } from "./delivery.ts";
import { newTraceId, parseTraceparent } from "./ids.ts";
import { openTraces } from "./process-end.ts";
import { Recording, type RecordingOptions } from "./recording.ts";
import { LiveSpan } from "./span.ts";

const WARNING_INTERVAL_MS = 60_000;

type Work<Result> = (span: Span) => Result;

export function createTracer(options: TracerOptions = {}): Tracer {
  const { exporter = new ConsoleExporter(), maxPendingSpans = 200_000, onDrop = dropWarner() } = options;
  let droppedSpans = 0;
  const report = (drop: Drop): void => {
    droppedSpans += drop.spans;
    // If this fails too, there is nobody left to tell.
    (async () => onDrop(drop))().catch(() => {});
  };
  const deliveries = [exporter ?? []].flat().map((one) => new Delivery(one, maxPendingSpans, report));
  const recordingOptions: RecordingOptions = {
    serviceName: options.serviceName,
    environment: options.environment,
    prices: options.prices,
    mask: options.mask,
    recordContent: options.recordContent ?? true,
    maxValueLength: options.maxValueLength ?? 262_144,
    deliver(trace) {
      for (const delivery of deliveries) delivery.send(trace);
    },
  };

  function startTrace(name: string, given: TraceOptions = {}, defaultType: "agent" | "custom" = "agent"): LiveSpan {
    const remote = parseTraceparent(given.traceparent);
    const recording = new Recording(remote?.traceId ?? newTraceId(), recordingOptions);
    const { type = defaultType, attributes, signal } = given;
    const root = new LiveSpan(recording, undefined, name, { type, attributes, signal });
    root.record.parentSpanId = remote?.spanId ?? null;
    root.setAttribute("sessionId", given.sessionId).setAttribute("userId", given.userId);
    recording.replayer?.traceStarted(root.record);
    return root;
  }

  function startSpan(name: string, given?: TraceOptions): LiveSpan {
    return (activeSpan() as LiveSpan | undefined)?.startChild(name, given) ?? startTrace(name, given, "custom");
  }

  const running =
    (start: (name: string, options?: TraceOptions) => LiveSpan) =>
    <Result>(name: string, optionsOrWork: TraceOptions | Work<Result>, work?: Work<Result>): Result =>
      typeof optionsOrWork === "function"
        ? start(name).run(optionsOrWork)
        : start(name, optionsOrWork).run(work as Work<Result>);

  return {
    trace: running(startTrace),
    span: running(startSpan),
    startTrace,
    startSpan,
    async flush() {
      for (const recording of openTraces) if (recording.options === recordingOptions) recording.exportFinished();
      await Promise.all(deliveries.map((delivery) => delivery.flush()));
    },
    get droppedSpans() {
      return droppedSpans;
    },
  };
}

/** Warns at once, and then sums up, so that a dead collector does not flood the log. */
function dropWarner(): (drop: Drop) => void {
  let unreported: Drop | undefined;
  let isQuiet = false;
  const warn = (): void => {
    if (!unreported) return;
    const { message } = snapshotError(unreported.cause, { maxValueLength: 1000 });
    console.warn(`[TracePilot] Dropped ${unreported.spans} spans: ${message}`);
    unreported = undefined;
  };
  return ({ spans, cause }) => {
    unreported = { spans: spans + (unreported?.spans ?? 0), cause };
    if (isQuiet) return;
    warn();
    isQuiet = true;
    process.on("exit", warn);
    setTimeout(() => {
      process.off("exit", warn);
      isQuiet = false;
      warn();
    }, WARNING_INTERVAL_MS).unref();
  };
}
