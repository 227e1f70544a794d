import type { ModelCall } from "./model-call.ts";

export interface Watcher<Chunk> {
  /** Gives what to pass on in the chunk's place, if anything. */
  chunk(chunk: Chunk): Chunk | undefined;
  /** Gives a last chunk, if any was held back. */
  end?(): Chunk | undefined;
  fail(error: unknown): void;
}

/** Passes a stream on and ends the call with it. Unless it is eager, it reads only when the caller does. */
export function watchStream<Chunk>(
  call: ModelCall,
  source: () => ReadableStream<Chunk>,
  watcher: Watcher<Chunk>,
  isEager = false,
): ReadableStream<Chunk> {
  // Locked late, because `fetch` frees the connection of a dropped response only if its body is not locked.
  let reader: ReadableStreamDefaultReader<Chunk> | undefined;
  const watched = new ReadableStream<Chunk>(
    {
      async pull(controller) {
        try {
          reader ??= source().getReader();
          for (;;) {
            const next = await reader.read();
            const chunk = next.done ? watcher.end?.() : watcher.chunk(next.value);
            if (chunk !== undefined) controller.enqueue(chunk);
            if (next.done) {
              call.end();
              return controller.close();
            }
            if (chunk !== undefined) return;
          }
        } catch (error) {
          watcher.fail(error);
          throw error;
        }
      },
      cancel(reason) {
        call.stop();
        return (reader ?? source()).cancel(reason);
      },
    },
    { highWaterMark: isEager ? Number.POSITIVE_INFINITY : 0 },
  );
  call.stopWhenDropped(watched);
  return watched;
}

/** Gives the chunks one at a time, and then the error, if there is one. */
export function streamOf<Chunk>(chunks: Chunk[], error: Error | undefined): ReadableStream<Chunk> {
  const left = chunks.values();
  return new ReadableStream<Chunk>(
    {
      pull(controller) {
        const next = left.next();
        if (!next.done) controller.enqueue(next.value);
        else if (error) controller.error(error);
        else controller.close();
      },
    },
    { highWaterMark: 0 },
  );
}
