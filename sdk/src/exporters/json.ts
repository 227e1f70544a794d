import { mergeTraces } from "../core/merge.ts";
import type { Exporter, TraceRecord } from "../core/records.ts";

export interface JsonExporterOptions {
  /** How many spans it holds: 200,000 by default. Until `clear` is called, further traces are dropped. */
  maxSpans?: number;
}

/** Keeps traces in memory as plain JSON, and prints nothing. */
export class JsonExporter implements Exporter {
  readonly #maxSpans: number;
  #records: TraceRecord[] = [];
  #spans = 0;

  constructor({ maxSpans = 200_000 }: JsonExporterOptions = {}) {
    this.#maxSpans = maxSpans;
  }

  export(trace: TraceRecord): void {
    const spans = this.#spans + trace.spans.length + 1;
    if (spans > this.#maxSpans) throw new Error(`The JsonExporter is full at ${this.#maxSpans} spans. Call clear().`);
    this.#spans = spans;
    this.#records.push(trace);
  }

  /** In the order in which they ended. */
  getTraces(): TraceRecord[] {
    return mergeTraces(this.#records);
  }

  /** Makes `JSON.stringify(exporter)` a trace file. */
  toJSON(): TraceRecord[] {
    return this.getTraces();
  }

  clear(): void {
    this.#records = [];
    this.#spans = 0;
  }
}
