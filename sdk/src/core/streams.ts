import type { Span } from "./api.ts";
import { REPLAY } from "./attributes.ts";
import type { LiveSpan } from "./span.ts";

export type StreamKind = "generator" | "readable";

const MOST_CHUNKS = 50_000;
const MOST_CHARACTERS = 4_000_000;

const dropped = new FinalizationRegistry<Pick<Span, "end">>((span) => span.end("unfinished"));

/** Ends the span as `unfinished` if the stream is thrown away before it is read to its end. */
export function endWhenDropped(span: Pick<Span, "end">, stream: object): void {
  dropped.register(stream, span);
}

/** Only for these two are all the ways of reading known, so that the end is sure to be seen. */
export function streamKindOf(value: unknown): StreamKind | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  try {
    if (!(Symbol.asyncIterator in value) || !Object.isExtensible(value)) return undefined;
    if (value instanceof ReadableStream) return value.locked ? undefined : "readable";
    return "next" in value && typeof value.next === "function" ? "generator" : undefined;
  } catch {
    // A revoked proxy.
    return undefined;
  }
}

/** In place, so that the caller gets the very stream that the work gave. */
export function followStream(span: LiveSpan, kind: StreamKind, stream: object): void {
  if (span.keepsResult) span.setAttribute(REPLAY.stream, kind);
  if (stream instanceof ReadableStream) followReadable(span, new Reading(span), stream);
  else followGenerator(span, new Reading(span), stream as AsyncGenerator);
  endWhenDropped(span, stream);
}

/** Its body runs inside the span, whoever asks for the next value. */
function followGenerator(span: Span, reading: Reading, generator: AsyncGenerator): void {
  for (const method of ["next", "return", "throw"] as const) {
    const original: ((argument: unknown) => Promise<IteratorResult<unknown>>) | undefined = generator[method];
    if (!original) continue;
    const value = (argument: unknown) =>
      reading.follow(
        span.activate(async () => original.call(generator, argument)),
        method === "return" ? "aborted" : "success",
      );
    Object.defineProperty(generator, method, { value, configurable: true, writable: true });
  }
}

/** From its first use on, the stream's methods are those of a relay that sees each chunk. */
function followReadable(span: Span, reading: Reading, stream: ReadableStream): void {
  const { getReader } = stream;
  let relay: ReadableStream | undefined;
  for (const method of [
    "getReader",
    "values",
    Symbol.asyncIterator,
    "pipeTo",
    "pipeThrough",
    "tee",
    "cancel",
  ] as const) {
    const original: (...given: never[]) => unknown = stream[method];
    const value = (...given: [{ mode?: string }?]) => {
      // A relay cannot fill the reader's own buffer, so only the end of such a reading is seen.
      if (!relay && method === "getReader" && given[0]?.mode) {
        const reader = Reflect.apply(original, stream, given) as ReadableStreamBYOBReader;
        span.setAttribute(REPLAY.lost, true);
        reader.closed.then(
          () => span.end(),
          (error: unknown) => span.fail(error),
        );
        return reader;
      }
      if (!relay) {
        relay = relayOf(span, reading, Reflect.apply(getReader, stream, []) as ReadableStreamDefaultReader);
        Object.defineProperty(stream, "locked", { get: () => relay?.locked, configurable: true });
      }
      return Reflect.apply(relay[method], relay, given);
    };
    Object.defineProperty(stream, method, { value, configurable: true, writable: true });
  }
}

function relayOf(span: Span, reading: Reading, reader: ReadableStreamDefaultReader): ReadableStream {
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await reading.follow(
          span.activate(() => reader.read()),
          "success",
        );
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel(reason) {
        reading.end("aborted");
        return reader.cancel(reason);
      },
    },
    // Nothing is read ahead of the caller.
    { highWaterMark: 0 },
  );
}

/** Collects a stream's chunks as its span's output. */
class Reading {
  readonly #span: LiveSpan;
  #chunks: unknown[] | undefined;
  #characters = 0;

  constructor(span: LiveSpan) {
    this.#span = span;
    this.#chunks = span.keepsResult ? [] : undefined;
  }

  async follow<Next extends { done?: boolean; value?: unknown }>(
    pending: Promise<Next>,
    statusWhenDone: "success" | "aborted",
  ): Promise<Next> {
    try {
      const next = await pending;
      if (next.done) this.end(statusWhenDone);
      else this.#add(next.value);
      return next;
    } catch (error) {
      this.#write();
      this.#span.fail(error);
      throw error;
    }
  }

  end(status: "success" | "aborted"): void {
    this.#write();
    this.#span.end(status);
  }

  #add(chunk: unknown): void {
    this.#span.markFirstToken();
    if (!this.#chunks) return;
    this.#chunks.push(chunk);
    this.#characters += typeof chunk === "string" ? chunk.length : ArrayBuffer.isView(chunk) ? chunk.byteLength : 0;
    if (this.#chunks.length < MOST_CHUNKS && this.#characters < MOST_CHARACTERS) return;
    this.#write();
    this.#span.setAttribute(REPLAY.lost, true);
  }

  /** Text is joined, which reads better, and lets a credential that spans two chunks be masked. */
  #write(): void {
    const chunks = this.#chunks;
    this.#chunks = undefined;
    if (!chunks) return;
    const isText = chunks.length > 0 && chunks.every((chunk) => typeof chunk === "string");
    this.#span.keep(isText ? chunks.join("") : chunks);
    if (isText)
      this.#span.setAttribute(
        REPLAY.chunks,
        chunks.map((chunk) => chunk.length),
      );
  }
}
