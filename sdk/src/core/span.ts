import { replayStep } from "../replay/replay-step.ts";
import { snapshotError } from "../values/snapshot.ts";
import type { Attributes, Span, SpanOptions } from "./api.ts";
import { copyAttributes, NEVER_ASKED, ownFieldsOf, REPLAY, writeAttribute } from "./attributes.ts";
import { shared, withActiveSpan } from "./context.ts";
import { newSpanId } from "./ids.ts";
import type { Recording } from "./recording.ts";
import type { SpanRecord, SpanStatus, SpanType } from "./records.ts";
import { followStream, streamKindOf } from "./streams.ts";

type Work<Result> = (span: Span) => Result;

/** A step reaches outside the program. Its result is recorded, and replay answers it from the record. */
export function isStep(type: SpanType): boolean {
  return type === "llm" || type === "tool" || type === "retrieval";
}

export class LiveSpan implements Span {
  readonly record: SpanRecord;
  readonly parent: LiveSpan | undefined;
  readonly #recording: Recording;
  #stopListening: (() => void) | undefined;

  constructor(recording: Recording, parent: LiveSpan | undefined, name: string, options: SpanOptions | undefined) {
    this.#recording = recording;
    this.parent = parent;
    this.record = {
      spanId: newSpanId(),
      parentSpanId: parent ? parent.record.spanId : null,
      name: recording.nameOf(name),
      type: options?.type ?? "custom",
      status: "running",
      startTime: recording.now(),
      durationMs: 0,
      attributes: copyAttributes(options?.attributes, recording.options),
    };
    recording.started(this.record);
    if (options?.signal) this.#listen(options.signal);
  }

  get traceId(): string {
    return this.#recording.traceId;
  }

  get spanId(): string {
    return this.record.spanId;
  }

  get traceparent(): string {
    return `00-${this.traceId}-${this.spanId}-01`;
  }

  span<Result>(name: string, optionsOrWork: SpanOptions | Work<Result>, work?: Work<Result>): Result {
    return typeof optionsOrWork === "function"
      ? this.startSpan(name).run(optionsOrWork)
      : this.startSpan(name, optionsOrWork).run(work as Work<Result>);
  }

  startSpan(name: string, options?: SpanOptions): LiveSpan {
    return this.#innermost().startChild(name, options);
  }

  startChild(name: string, options: SpanOptions | undefined): LiveSpan {
    return new LiveSpan(this.#recording, this, name, options);
  }

  activate<Result>(work: () => Result): Result {
    return shared.spans.run(this, work);
  }

  setAttribute(key: string, value: unknown): this {
    const { attributes, status, type } = this.record;
    if (status !== "running" || value === undefined) return this;
    writeAttribute(attributes, key, value, this.#recording.options);
    if (isStep(type) && !NEVER_ASKED.test(key)) {
      attributes[REPLAY.later] ??= [];
      const later = attributes[REPLAY.later] as string[];
      if (!later.includes(key)) later.push(key);
    }
    return this;
  }

  setAttributes(attributes: Attributes): this {
    for (const [key, value] of Object.entries(ownFieldsOf(attributes))) this.setAttribute(key, value);
    return this;
  }

  markFirstToken(): void {
    const { record } = this;
    if (record.status === "running") record.attributes.timeToFirstTokenMs ??= this.#recording.now() - record.startTime;
  }

  end(status: SpanStatus = "success"): void {
    if (this.record.status !== "running") return;
    this.#stopListening?.();
    this.#recording.ended(this.record, status);
  }

  fail(error: unknown): void {
    const { record } = this;
    if (record.status !== "running") return;
    record.error = snapshotError(error, this.#recording.options);
    if (isStep(record.type) && error instanceof Error) this.setAttribute(REPLAY.error, plainFieldsOf(error));
    this.end(record.error.name === "AbortError" ? "aborted" : "error");
  }

  recorded(): Promise<SpanRecord> | undefined {
    const { replayer } = this.#recording;
    return (
      replayer &&
      (async () => {
        const recorded = replayer.claim(this.record);
        await replayer.turnOf(recorded);
        return recorded;
      })()
    );
  }

  /** Whether the work's result is kept as `output`. */
  get keepsResult(): boolean {
    return isStep(this.record.type) || !this.parent;
  }

  run<Result>(work: Work<Result>): Result {
    const { replayer } = this.#recording;
    const isReplayed = replayer && isStep(this.record.type) && !this.record.attributes[REPLAY.skip];
    let result: Result;
    try {
      result = isReplayed ? (replayStep(replayer, this.record, work) as Result) : withActiveSpan(this, work);
    } catch (error) {
      this.#markSync();
      this.fail(error);
      throw error;
    }
    if (!isThenable(result)) {
      this.#markSync();
      return this.#settle(result);
    }
    // A lazy thenable, such as a query builder, does its work when asked, so that must happen inside the span.
    const promise = result instanceof Promise ? result : this.activate(() => Promise.resolve(result));
    const settled = promise.then(
      (value) => this.#settle(value),
      (error: unknown) => {
        this.fail(error);
        throw error;
      },
    );
    if (Object.getPrototypeOf(promise) === Promise.prototype) return settled as Result;
    // A client's own kind of promise has helpers, such as `withResponse`, which the caller must keep.
    settled.then(undefined, () => {});
    return result;
  }

  #settle<Value>(value: Value): Value {
    const kind = streamKindOf(value);
    if (kind) {
      followStream(this, kind, value as object);
    } else {
      if (this.keepsResult) this.keep(value);
      this.end();
    }
    return value;
  }

  /** An `output` that the work set itself is what people read; replay still needs the value that it returned. */
  keep(value: unknown): void {
    const { attributes, status, type } = this.record;
    if (attributes.output === undefined) this.setAttribute("output", value);
    else if (isStep(type) && status === "running")
      writeAttribute(attributes, REPLAY.response, value, this.#recording.options);
  }

  #markSync(): void {
    if (isStep(this.record.type)) this.setAttribute(REPLAY.sync, true);
  }

  #innermost(): LiveSpan {
    const active = shared.spans.getStore() as LiveSpan | undefined;
    if (!active || active === this || active.traceId !== this.traceId) return this;
    if (#recording in active && !this.parent) return active.#recording === this.#recording ? active : this;
    for (let above = active.parent; above; above = above.parent) if (above === this) return active;
    return this;
  }

  #listen(signal: AbortSignal): void {
    const abort = () => this.end("aborted");
    if (signal.aborted) queueMicrotask(abort);
    else signal.addEventListener("abort", abort, { once: true });
    this.#stopListening = () => signal.removeEventListener("abort", abort);
  }
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  try {
    return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
  } catch {
    // A proxy that throws on unknown fields.
    return false;
  }
}

/** `code` and `status`, but not a whole request. */
function plainFieldsOf(error: Error): Record<string, unknown> | undefined {
  const fields = Object.entries(Object.getOwnPropertyDescriptors(error))
    .filter(([, { enumerable, value }]) => enumerable && ["string", "number", "boolean"].includes(typeof value))
    .map(([key, { value }]) => [key, value]);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
