import { placeOf } from "../search/search.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Range } from "../text/document.ts";
import type { Citation } from "./shapes.ts";

/** The quote is always cut from the stored text, never taken from a model. */
export function cite(chunk: StoredChunk, range: Range): Citation {
  return { ...placeOf(chunk, range), quote: chunk.text.slice(range.start, range.end) };
}

export function isQuoteOf(chunk: StoredChunk, { chunkId, sourceId, charStart, charEnd, quote }: Citation): boolean {
  const stored = chunk.text.slice(charStart - chunk.charStart, charEnd - chunk.charStart);
  return String(chunk.id) === chunkId && chunk.sourceId === sourceId && stored === quote;
}
