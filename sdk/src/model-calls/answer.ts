import { REPLAY } from "../core/attributes.ts";
import type { SpanRecord } from "../core/records.ts";
import { recordedError, resultOf } from "../replay/replay-step.ts";
import { type Fields, fieldsOf } from "../values/loose.ts";
import { type PackedEvents, unpackEvents } from "./packed-events.ts";

/** What a call keeps for replay. */
export interface Kept {
  /** The whole result, or what came with a stream, such as its headers. */
  result?: unknown;
  events?: PackedEvents;
  /** Set if the call threw or was stopped: fields to put on the recorded error. */
  thrown?: Fields;
}

export interface Answer {
  result: unknown;
  /** Undefined unless the reply was streamed. */
  events: unknown[] | undefined;
  /** To throw after the events, or in place of a result. */
  error: Error | undefined;
}

export function answerOf(recorded: SpanRecord): Answer {
  // A call that was still running when its process ended has kept nothing.
  const { result, events, thrown }: Kept =
    REPLAY.response in recorded.attributes ? fieldsOf(resultOf(recorded)) : { thrown: {} };
  return {
    result,
    events: events && unpackEvents(events),
    error: thrown && Object.assign(recordedError(recorded), thrown),
  };
}
