import type { Chunk } from "../../sources/chunk.ts";
import type { Document } from "../../text/document.ts";
import type { Mention } from "../mention.ts";
import { keyOf } from "../name-key.ts";
import { proseNames } from "./prose-names.ts";
import { subjectsOf } from "./subjects.ts";

/** Raised whenever the rules change, so that stored chunks are read again. */
export const EXTRACTOR_VERSION = 1;

/** Each chunk's mentions, from this source alone. */
export function extractMentions(document: Document, _externalId: string, chunks: Chunk[]): Mention[][] {
  const subjects = subjectsOf(document);
  return chunks.map(({ text, units }) => [
    ...subjects,
    ...units.flatMap((unit) =>
      proseNames(text.slice(unit.start, unit.end)).map(({ start, end, confidence }): Mention => {
        const range = { start: unit.start + start, end: unit.start + end };
        const label = text.slice(range.start, range.end);
        return { ...range, label, key: keyOf(label), type: "Other", role: "name", confidence };
      }),
    ),
  ]);
}
