import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError } from "./client.ts";
import type { AnswerEvent } from "./shapes.ts";

export type Progress = Exclude<AnswerEvent, { type: "reply" | "error" }>;

const CUT_OFF = "The connection was lost before the answer was complete.";

/** Resolves with the event that holds the reply, and throws if the stream ends without one. */
export async function readStream<Last extends { type: "reply" }>(
  response: Promise<Pick<Response, "body">>,
  onProgress: (event: Progress) => void,
): Promise<Last> {
  const { body } = await response;
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  while (true) {
    const next = await events?.read().catch(() => undefined);
    if (!next || next.done) throw new ApiError(CUT_OFF);
    const event: Last | Exclude<AnswerEvent, { type: "reply" }> = JSON.parse(next.value.data);
    if (event.type === "reply") return event;
    if (event.type === "error") throw new ApiError(event.error, 500);
    onProgress(event);
  }
}
