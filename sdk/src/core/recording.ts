import { performance } from "node:perf_hooks";
import { type Price, priceSpan } from "../usage/cost.ts";
import { totalsOf } from "../usage/totals.ts";
import { maskCredentials } from "../values/credentials.ts";
import { lengthOf } from "../values/snapshot.ts";
import type { AttributeOptions } from "./attributes.ts";
import { type Replayer, shared } from "./context.ts";
import { openTraces } from "./process-end.ts";
import type { SpanRecord, SpanStatus, TraceRecord } from "./records.ts";

/** A trace that never ends must not grow for ever, so its finished spans are exported as a part at either size. */
const PART = { spans: 20_000, characters: 32_000_000 };
/** How long a finished trace waits for spans that outlive it, such as a stream that it returned. */
const GRACE_MS = 30_000;
const LONGEST_NAME = 500;

export interface RecordingOptions extends AttributeOptions {
  serviceName: string | undefined;
  environment: string | undefined;
  prices: Record<string, Price> | undefined;
  deliver(trace: TraceRecord): void;
}

/** One trace while it runs: it holds the spans, and decides when they are exported. */
export class Recording {
  readonly traceId: string;
  readonly options: RecordingOptions;
  readonly replayer: Replayer | undefined = shared.replays.getStore();
  /** The monotonic clock stops while a machine sleeps, so each trace sets it against the wall clock anew. */
  readonly #clockOffset = Date.now() - performance.now();
  #root: SpanRecord | undefined;
  /** Those not yet exported, running ones included. */
  #spans: SpanRecord[] = [];
  #running = 0;
  #finishedLength = 0;
  #isRootExported = false;
  #grace: NodeJS.Timeout | undefined;

  constructor(traceId: string, options: RecordingOptions) {
    this.traceId = traceId;
    this.options = options;
  }

  now(): number {
    return this.#clockOffset + performance.now();
  }

  nameOf(name: string): string {
    return maskCredentials(
      typeof name === "string" && name.length <= LONGEST_NAME ? name : String(name).slice(0, LONGEST_NAME),
    );
  }

  started(record: SpanRecord): void {
    if (this.#root) this.#spans.push(record);
    else this.#root = record;
    if (this.#running++ === 0) openTraces.add(this);
  }

  ended(record: SpanRecord, status: SpanStatus): void {
    record.status = status;
    record.durationMs = this.now() - record.startTime;
    this.#finishedLength += lengthOf(record.attributes.input) + lengthOf(record.attributes.output);
    const isFull = this.#spans.length - this.#running + 1 >= PART.spans || this.#finishedLength >= PART.characters;
    if (--this.#running === 0) {
      openTraces.delete(this);
      this.exportFinished();
    } else if ((record === this.#root && status === "error") || isFull) {
      this.exportFinished();
    } else if (this.#root?.status !== "running") {
      this.#grace ??= setTimeout(() => this.exportFinished(), GRACE_MS).unref();
    }
  }

  /** Ends whatever still runs, the root last. */
  abandon(): void {
    for (const record of [...this.#spans, this.#root])
      if (record?.status === "running") this.ended(record, "unfinished");
  }

  exportFinished(): void {
    const root = this.#root;
    clearTimeout(this.#grace);
    this.#grace = undefined;
    this.#finishedLength = 0;
    const all = this.#spans;
    const spans = this.#running === 0 ? all : all.filter((span) => span.status !== "running");
    this.#spans = this.#running === 0 ? [] : all.filter((span) => span.status === "running");
    const isRootNews = root?.status !== "running" && !this.#isRootExported;
    if (!root || (spans.length === 0 && !isRootNews)) return;

    const { serviceName, environment, prices } = this.options;
    const { sessionId, userId } = root.attributes;
    const counted = isRootNews ? [root, ...spans] : spans;
    for (const span of counted) priceSpan(span, prices);
    // Spelt out, because spreading is slow.
    const { spanId, parentSpanId, name, type, status, startTime, durationMs, attributes, error } = root;
    const { usage, costUsd, knownCostUsd } = totalsOf(counted);
    const { traceId } = this;
    const trace: TraceRecord = {
      traceId,
      spanId,
      parentSpanId,
      name,
      type,
      status,
      startTime,
      durationMs,
      attributes,
      usage,
      costUsd,
      knownCostUsd,
      spans,
    };
    if (error) trace.error = error;
    if (serviceName) trace.serviceName = serviceName;
    if (environment) trace.environment = environment;
    if (sessionId && typeof sessionId !== "object") trace.sessionId = String(sessionId);
    if (userId && typeof userId !== "object") trace.userId = String(userId);
    if (this.#isRootExported) trace.late = true;
    if (root.status === "running") {
      trace.durationMs = this.now() - root.startTime;
      trace.attributes = { ...root.attributes };
    }
    this.#isRootExported ||= isRootNews;
    this.options.deliver(trace);
  }
}
