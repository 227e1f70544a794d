// A streamed chat completion reports its usage only when asked. We ask, and take the answer out again.

import type { RequestOptions } from "../model-calls/rest-client.ts";
import { fieldsOf, isFields, listOf, without } from "../values/loose.ts";

/** A caller who set `include_usage`, either way, gets what it asked for. */
export function lacksUsage({ path, stream, body }: RequestOptions): boolean {
  const { include_usage } = fieldsOf(fieldsOf(body).stream_options);
  return path.endsWith("/chat/completions") && stream === true && include_usage === undefined;
}

export function askForUsage(request: { body?: unknown }): void {
  if (typeof request.body !== "string") return;
  const body = fieldsOf(JSON.parse(request.body));
  request.body = JSON.stringify({ ...body, stream_options: { ...fieldsOf(body.stream_options), include_usage: true } });
}

/** Asking adds a last chunk without choices, and `usage: null` to every other. */
export function hideUsage(chunk: unknown): unknown {
  if (!isFields(chunk) || !(chunk.usage === null || isFields(chunk.usage))) return chunk;
  const isAdded = isFields(chunk.usage) && !chunk.error && listOf(chunk.choices).length === 0;
  return isAdded ? undefined : without(chunk, "usage");
}
