import { appendFileSync, createReadStream, existsSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { mergeTraces } from "../core/merge.ts";
import type { TraceRecord } from "../core/records.ts";
import { DEFAULT_LIMIT, FILTERS, newestFirst, type TraceFilter, type TraceStore } from "./trace-store.ts";

/** Appends one line of JSON for each trace as it ends, so a crash loses none that had ended. */
export class FileStore implements TraceStore {
  readonly #path: string;
  #hasWritten = false;

  constructor(path: string) {
    this.#path = resolve(path);
  }

  export(trace: TraceRecord): void {
    if (!this.#hasWritten) mkdirSync(dirname(this.#path), { recursive: true });
    // An earlier process may have died in mid-line.
    const gap = !this.#hasWritten && existsSync(this.#path) ? "\n" : "";
    this.#hasWritten = false;
    // JSON leaves these two as they are, and line readers break at them.
    const line = JSON.stringify(trace).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
    appendFileSync(this.#path, `${gap}${line}\n`, { mode: 0o600 });
    this.#hasWritten = true;
  }

  async get(traceId: string): Promise<TraceRecord | undefined> {
    return (await this.#read(new Set([traceId])))[0];
  }

  /** Reads the file twice, so that only the traces returned are ever held. */
  async list(filter: TraceFilter = {}): Promise<TraceRecord[]> {
    const starts = new Map<string, number>();
    for await (const record of this.#records()) {
      if (FILTERS.every((field) => filter[field] === undefined || record[field] === filter[field]))
        starts.set(record.traceId, record.startTime);
    }
    const newest = [...starts].sort(([, a], [, b]) => b - a).slice(0, filter.limit ?? DEFAULT_LIMIT);
    return newestFirst(await this.#read(new Set(newest.map(([traceId]) => traceId))));
  }

  async #read(traceIds: Set<string>): Promise<TraceRecord[]> {
    const records: TraceRecord[] = [];
    for await (const record of this.#records()) if (traceIds.has(record.traceId)) records.push(record);
    return mergeTraces(records);
  }

  async *#records(): AsyncGenerator<TraceRecord> {
    if (!existsSync(this.#path)) return;
    for await (const line of createInterface({ input: createReadStream(this.#path) })) {
      const record = parseLine(line.trim());
      if (record) yield record;
    }
  }
}

/** A blank line, or one that a crash cut short, holds no trace. */
function parseLine(line: string): TraceRecord | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
