import { types } from "node:util";
import { isJsonObject, REPLAY } from "../core/attributes.ts";
import type { Replayer } from "../core/context.ts";
import type { SpanRecord } from "../core/records.ts";
import { restore } from "../values/restore.ts";
import type { Note } from "../values/snapshot.ts";

/** Gives what the recorded work gave, in the same form: at once, as a promise or as a stream. The work is not run. */
export function replayStep(replayer: Replayer, step: SpanRecord, work: unknown): unknown {
  let recorded: SpanRecord;
  try {
    recorded = replayer.claim(step);
  } catch (error) {
    if (types.isAsyncFunction(work) && !types.isGeneratorFunction(work)) return Promise.reject(error);
    throw error;
  }
  return recorded.attributes[REPLAY.sync]
    ? outcomeOf(recorded)
    : replayer.turnOf(recorded).then(() => outcomeOf(recorded));
}

/** An `Error` with the recorded name, message and plain fields. Its class cannot be brought back. */
export function recordedError({ error, attributes }: SpanRecord): Error {
  const fields = attributes[REPLAY.error];
  const { name = "AbortError", message = "The recorded call was stopped before it ended." } = error ?? {};
  return Object.assign(new Error(message), isJsonObject(fields) ? fields : {}, { name });
}

function outcomeOf(recorded: SpanRecord): unknown {
  const { attributes } = recorded;
  const stream = attributes[REPLAY.stream];
  if (stream) return stream === "readable" ? readableOf(chunksOf(recorded)) : chunksOf(recorded);
  if (recorded.status !== "success") throw recordedError(recorded);
  return resultOf(recorded);
}

export function resultOf({ attributes }: SpanRecord): unknown {
  const result = REPLAY.response in attributes ? attributes[REPLAY.response] : attributes.output;
  return restore(result, (attributes[REPLAY.notes] ?? []) as Note[]);
}

async function* chunksOf(recorded: SpanRecord): AsyncGenerator<unknown> {
  const output = resultOf(recorded) ?? [];
  if (typeof output === "string") {
    const lengths = (recorded.attributes[REPLAY.chunks] ?? []) as unknown[];
    let at = 0;
    for (const length of lengths.slice(0, -1).filter((one) => typeof one === "number")) {
      yield output.slice(at, at + length);
      at += length;
    }
    yield output.slice(at);
  } else {
    yield* output as unknown[];
  }
  if (recorded.status !== "success") throw recordedError(recorded);
}

function readableOf(chunks: AsyncGenerator<unknown>): ReadableStream {
  const pull = async (controller: ReadableStreamDefaultController) => {
    const { done, value } = await chunks.next();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}
