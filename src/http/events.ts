import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { Logger } from "pino";
import { z } from "zod";
import { describeFailure } from "./failures.ts";

export const errorEvent = z.object({ type: z.literal("error"), error: z.string() });

export function eventStream(schema: z.ZodType) {
  const description = "Server-sent events, each named by its `type`. The last is `reply` or `error`.";
  return { 200: { description, content: { "text/event-stream": { schema } } } };
}

/** Sends what `produce` emits, and then what it returns. Its signal aborts when the client goes away. */
export function streamEvents<Event extends { type: string }>(
  context: Context,
  log: Logger,
  produce: (emit: (event: Event) => void, signal: AbortSignal) => Promise<Event>,
): Response {
  // Keeps nginx from holding the stream back.
  context.header("X-Accel-Buffering", "no");
  return streamSSE(context, async (stream) => {
    const left = new AbortController();
    stream.onAbort(() => left.abort());
    let sending = Promise.resolve();
    const emit = (event: Event | z.infer<typeof errorEvent>) => {
      sending = sending.then(() => stream.writeSSE({ event: event.type, data: JSON.stringify(event) }));
    };
    const signal = AbortSignal.any([left.signal, context.req.raw.signal]);
    try {
      emit(await produce(emit, signal));
    } catch (error) {
      if (!signal.aborted) emit({ type: "error", error: describeFailure(error, log).error });
    }
    await sending;
  });
}
