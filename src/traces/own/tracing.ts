import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import { type Attributes, createTracer, type Exporter, type TraceRecord, type Tracer } from "#sdk";
import { BatchQueue, TransientError } from "#sdk/toolkit";
import type { Settings } from "../../config/settings.ts";
import { messageOf } from "../../errors.ts";
import type { Store } from "../../store/store.ts";
import { OWN_PROJECT } from "../projects.ts";
import { deleteExpiredTraces } from "../retention.ts";
import { receivedSpansOf, saveSpans } from "../save-spans.ts";
import { saveFigures } from "./figures.ts";

export interface Tracing {
  tracer: Tracer;
  /** Stores the traces that have ended. Unlike the tracer's `flush`, it splits none that still runs. */
  settle(): Promise<void>;
  /** Has `settle` wait for this write too. It must not reject. */
  settleWith(write: Promise<unknown>): Promise<void>;
  /** Runs the work as a trace of its own, and hands that back for its tokens and cost. */
  measure<Result>(
    name: string,
    attributes: Attributes,
    work: () => Promise<Result>,
  ): Promise<{ result: Result; trace: TraceRecord }>;
  /** Every trace of this process as it ends, and the number of spans each time that some are lost. */
  events: EventEmitter<{ trace: [TraceRecord]; drop: [number] }>;
}

/** TracePilot's own tracer. A trace marked `routine`, such as a poll, is counted but not kept. */
export function createTracing(store: Store, settings: Settings, log: Logger): Tracing {
  const events: Tracing["events"] = new EventEmitter();
  const writes = new Set<Promise<unknown>>();
  const awaited = new Map<string, (trace: TraceRecord) => void>();
  let hasExpired = false;

  async function save(items: string[]): Promise<void> {
    const traces = items.map((item): TraceRecord => JSON.parse(item));
    const spans = traces.filter((trace) => !trace.attributes.routine).flatMap(receivedSpansOf);
    try {
      await saveSpans(
        store,
        OWN_PROJECT,
        spans.filter((span) => span.status !== "running"),
      );
      await saveFigures(store.db, traces);
      // An install that is used only from the command line has no background work to do this.
      if (!hasExpired) await deleteExpiredTraces(store.db, settings.retention);
      hasExpired = true;
    } catch (cause) {
      throw new TransientError(messageOf(cause), { cause });
    }
  }

  const queue = new BatchQueue(save);
  const toStore: Exporter = {
    export: (trace) =>
      trace.attributes.routine && !trace.attributes.channel ? undefined : queue.add([JSON.stringify(trace)]),
    flush: () => queue.flush(),
  };
  const tracer = createTracer({
    exporter: [{ export: (trace) => void events.emit("trace", trace) }, toStore],
    serviceName: "tracepilot",
    environment: settings.environment,
    prices: settings.prices,
    onDrop({ spans, cause }) {
      log.warn(`${spans} of TracePilot's own spans were not stored: ${messageOf(cause)}`);
      events.emit("drop", spans);
    },
  });
  events.on("trace", (trace) => awaited.get(trace.traceId)?.(trace));

  return {
    tracer,
    events,
    async settle() {
      await Promise.all([queue.flush(), ...writes]);
    },
    async settleWith(write) {
      writes.add(write);
      await write;
      writes.delete(write);
    },
    async measure(name, attributes, work) {
      const ended = Promise.withResolvers<TraceRecord>();
      const result = await tracer.trace(name, { type: "custom", attributes }, ({ traceId }) => {
        awaited.set(traceId, (trace) => {
          awaited.delete(traceId);
          ended.resolve(trace);
        });
        return work();
      });
      return { result, trace: await ended.promise };
    },
  };
}
