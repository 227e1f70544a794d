import { type Chunk, readableUnit } from "../sources/chunk.ts";
import type { Range } from "../text/document.ts";
import { coverage, wordsFoundIn } from "./coverage.ts";
import type { WeightedWord } from "./keyword-index.ts";
import type { SearchResult } from "./shapes.ts";

const LONG_ENOUGH = 180;
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** From the sentence or row that holds most of the question, with the question's words marked. */
export function snippetOf(chunk: Chunk, words: WeightedWord[]): SearchResult["snippet"] {
  const body = chunk.units.filter((unit) => unit.kind !== "heading" && unit.kind !== "header");
  const parts = (body.length > 0 ? body : chunk.units).map((unit) => readableUnit(chunk, unit));
  const shares = parts.map((part) => coverage(words, part, chunk.language));
  let text = "";
  for (const part of parts.slice(shares.indexOf(Math.max(...shares)))) {
    // Rows and list items end in no full stop, and would run together.
    const gap = text && (/\p{Sentence_Terminal}\p{P}?$|:$/u.test(text) ? " " : " · ");
    if (text.length < LONG_ENOUGH) text += gap + part;
  }

  const highlights: Range[] = [];
  for (const { segment, index, isWordLike } of segmenter.segment(text)) {
    if (isWordLike && wordsFoundIn(words, segment, chunk.language).length > 0)
      highlights.push({ start: index, end: index + segment.length });
  }
  return { text, highlights };
}
