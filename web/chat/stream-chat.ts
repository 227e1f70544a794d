import { EventSourceParserStream } from "eventsource-parser/stream";
import { ApiError, api } from "../backend/client.ts";
import type { ChatEvent, SearchFilter } from "../backend/shapes.ts";

export type Progress = Extract<ChatEvent, { type: "status" | "claim" }>;

const CUT_OFF = "The connection was lost before the answer was complete.";

/** Resolves with the stored turn, and throws if the stream ends without one. */
export async function streamChat(
  json: { query: string; filter: SearchFilter; conversationId: string | undefined },
  signal: AbortSignal,
  onProgress: (event: Progress) => void,
): Promise<Extract<ChatEvent, { type: "reply" }>> {
  const { body } = await api.chat.$post({ json }, { init: { signal } });
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  while (true) {
    const next = await events?.read().catch(() => undefined);
    if (!next || next.done) throw new ApiError(CUT_OFF);
    const event: ChatEvent = JSON.parse(next.value.data);
    if (event.type === "reply") return event;
    if (event.type === "error") throw new ApiError(event.error, 500);
    onProgress(event);
  }
}
