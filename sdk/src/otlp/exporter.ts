import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Exporter, TraceRecord } from "../core/records.ts";
import { BatchQueue, PartialLoss, type QueueOptions, TransientError } from "../exporters/batch-queue.ts";
import { encodeTrace, requestBody } from "./encode.ts";
import { postAtExit } from "./post-at-exit.ts";

const RETRYABLE = new Set([429, 502, 503, 504]);

export interface OtlpExporterOptions extends QueueOptions {
  /** The whole address, with `/v1/traces`. By default it comes from the `OTEL_EXPORTER_OTLP_*` variables. */
  url?: string;
  /** Sent as `Authorization: Bearer`. */
  apiKey?: string;
  headers?: Record<string, string>;
  /** For each attempt: 10 seconds by default. */
  timeoutMs?: number;
}

/** Sends traces in batches over OTLP/HTTP, as gzipped JSON with `gen_ai.*` attributes. */
export class OtlpExporter implements Exporter {
  readonly #url: string;
  readonly #headers: Record<string, string>;
  readonly #timeoutMs: number;
  readonly #queue: BatchQueue;

  constructor(options: OtlpExporterOptions = {}) {
    const { env } = process;
    const base = env.OTEL_EXPORTER_OTLP_ENDPOINT || "http://localhost:4318";
    const url = options.url ?? (env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || `${base.replace(/\/+$/, "")}/v1/traces`);
    this.#url = new URL(url).href;
    // The environment's headers hold the key of the environment's collector, and go nowhere else.
    const inherited = options.url ? "" : env.OTEL_EXPORTER_OTLP_TRACES_HEADERS || env.OTEL_EXPORTER_OTLP_HEADERS;
    const headers = new Headers(parseHeaders(inherited ?? ""));
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    if (options.apiKey) headers.set("authorization", `Bearer ${options.apiKey}`);
    headers.set("content-type", "application/json");
    this.#headers = Object.fromEntries(headers);
    this.#timeoutMs = options.timeoutMs ?? 10_000;
    this.#queue = new BatchQueue((items) => this.#post(items), options);
  }

  export(trace: TraceRecord): Promise<void> {
    return this.#queue.add(encodeTrace(trace));
  }

  flush(): Promise<void> {
    return this.#queue.flush();
  }

  flushSync(): void {
    const { unsent } = this.#queue;
    if (unsent.length > 0) postAtExit(this.#url, this.#headers, unsent.map(requestBody));
  }

  async #post(items: string[]): Promise<void> {
    const { origin } = new URL(this.#url);
    const body = await promisify(gzip)(requestBody(items), { level: 1 });
    const headers = { ...this.#headers, "content-encoding": "gzip" };
    const signal = AbortSignal.timeout(this.#timeoutMs);
    const response = await fetch(this.#url, { method: "POST", headers, body, signal, redirect: "manual" }).catch(
      (cause: unknown) => {
        throw new TransientError(`${origin} cannot be reached.`, { cause });
      },
    );
    const reply = (await response.json().catch(() => undefined)) as Reply | null | undefined;
    if (response.ok) {
      const { rejectedSpans, errorMessage } = reply?.partialSuccess ?? {};
      if (Number(rejectedSpans) > 0)
        throw new PartialLoss(`${origin} rejected them. ${errorMessage ?? ""}`, Number(rejectedSpans));
      return;
    }
    const message = `${origin} answered HTTP ${response.status}. ${reply?.message ?? ""}`.trim();
    if (!RETRYABLE.has(response.status)) throw new Error(message);
    throw new TransientError(message, { retryAfterMs: delayOf(response.headers.get("retry-after")) });
  }
}

interface Reply {
  message?: string;
  partialSuccess?: { rejectedSpans?: string | number; errorMessage?: string };
}

/** `name=value,…`, with the values percent-encoded. */
function parseHeaders(list: string): [string, string][] {
  return [...list.matchAll(/([^=,\s]+)\s*=([^,]*)/g)].map(([, name = "", value = ""]) => [
    name,
    decodeURIComponent(value),
  ]);
}

/** `Retry-After` is seconds, or a date. */
function delayOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms >= 0 ? ms : undefined;
}
