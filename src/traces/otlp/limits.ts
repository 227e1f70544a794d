import { Problem } from "../../errors.ts";

/** An empty object takes 2 bytes to send and hundreds to hold, so size alone does not bound a request. */
export const MOST_OBJECTS = 2_000_000;
const MOST_SPANS_AND_EVENTS = 100_000;

export const tooManyObjects = () =>
  new Problem("tooLarge", `A request may hold ${MOST_OBJECTS} objects. Send smaller batches.`);

export function parseWithinLimits(bytes: Uint8Array): unknown {
  let objects = 0;
  for (const opening of Buffer.from("{["))
    for (let at = bytes.indexOf(opening); at >= 0; at = bytes.indexOf(opening, at + 1))
      if (++objects > MOST_OBJECTS) throw tooManyObjects();
  return JSON.parse(new TextDecoder().decode(bytes));
}

/** Counts before anything is validated, which costs far more. */
export function assertFewEnoughSpans(message: unknown): void {
  let level = [message];
  for (const field of ["resourceSpans", "scopeSpans", "spans", "events"]) {
    level = level.flatMap((item) => Object(item)[field] ?? []);
    if (level.length > MOST_SPANS_AND_EVENTS)
      throw new Problem("tooLarge", `A request may hold ${MOST_SPANS_AND_EVENTS} ${field}. Send smaller batches.`);
  }
}
