import type { PartialLoss } from "../exporters/batch-queue.ts";
import type { Drop } from "./api.ts";
import { shared } from "./context.ts";
import { busyDeliveries } from "./process-end.ts";
import type { Exporter, TraceRecord } from "./records.ts";

/** Stands between a tracer and one exporter: it bounds what waits there, and turns every failure into a drop. */
export class Delivery {
  readonly #exporter: Exporter;
  readonly #maxPendingSpans: number;
  readonly #onDrop: (drop: Drop) => void;
  readonly #pending = new Set<Promise<void>>();
  #pendingSpans = 0;
  #needsFlush = false;

  constructor(exporter: Exporter, maxPendingSpans: number, onDrop: (drop: Drop) => void) {
    this.#exporter = exporter;
    this.#maxPendingSpans = maxPendingSpans;
    this.#onDrop = onDrop;
  }

  send(trace: TraceRecord): void {
    const spans = trace.spans.length + (trace.late || trace.status === "running" ? 0 : 1);
    try {
      if (this.#pendingSpans + spans > this.#maxPendingSpans)
        throw new Error(`More than ${this.#maxPendingSpans} spans are waiting to be exported.`);
      // Outside every span, so that an exporter's own calls join no trace.
      const sending = shared.spans.run(undefined, () => this.#exporter.export(trace));
      if (sending) this.#track(sending, spans);
      if (!sending && !this.#exporter.flush) return;
      this.#needsFlush = true;
      busyDeliveries.add(this);
    } catch (cause) {
      this.#onDrop({ spans, cause });
    }
  }

  async flush(): Promise<void> {
    const pending = [...this.#pending];
    this.#needsFlush = false;
    try {
      await shared.spans.run(undefined, () => this.#exporter.flush?.());
    } catch (cause) {
      this.#onDrop({ spans: 0, cause });
    }
    await Promise.all(pending);
    if (!this.#needsFlush && this.#pending.size === 0) busyDeliveries.delete(this);
  }

  /** "beforeExit" comes again after each flush, which must not go on for ever. */
  flushOnce(): void {
    if (this.#needsFlush) void this.flush();
  }

  flushSync(): void {
    try {
      if (this.#exporter.flushSync) this.#exporter.flushSync();
      else if (this.#pendingSpans > 0)
        throw new Error("The process exited first. Await tracer.flush() before exiting.");
    } catch (cause) {
      this.#onDrop({ spans: this.#pendingSpans, cause });
    }
  }

  #lose(spans: number, cause: unknown): void {
    const partial = cause instanceof Error && cause.name === "PartialLoss" ? (cause as PartialLoss) : undefined;
    const lost = Math.min(spans, partial?.unreported ?? spans);
    if (partial) partial.unreported -= lost;
    if (lost > 0) this.#onDrop({ spans: lost, cause });
  }

  #track(sending: Promise<void>, spans: number): void {
    this.#pendingSpans += spans;
    const settled = Promise.resolve(sending)
      .catch((cause: unknown) => this.#lose(spans, cause))
      .then(() => {
        this.#pendingSpans -= spans;
        this.#pending.delete(settled);
        if (this.#pending.size === 0) busyDeliveries.delete(this);
      });
    this.#pending.add(settled);
  }
}
