import { quoteOf } from "../search/place.ts";
import { readableUnit, trailOf } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Unit } from "../text/document.ts";
import { ENGLISH, stopWordsOf } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";
import { termsOf, wordsOf } from "../text/terms.ts";
import { withCountingOneAsDigit, withDigits } from "../verify/number-words.ts";
import type { Citation } from "./shapes.ts";

const MOST_UNITS = 3;

interface Evidence {
  citations: Citation[];
  /** The share of the sentence's content words that the quotes and their headings hold. */
  support: number;
  /** Whether the sentence gives a figure that the quotes do not. */
  hasStrayFigure: boolean;
}

/** The few sentences or rows of these chunks that hold most of a written sentence's words. */
export function locateEvidence(sentence: string, chunks: StoredChunk[]): Evidence {
  const languages = chunks.map((chunk) => chunk.language);
  // Against other languages alone, "twelve" could not be matched with its translation.
  const readsNumbers = languages.includes(ENGLISH);
  const passages = chunks.map((chunk) => chunk.text).join("\n");
  const claimed = readsNumbers ? withCountingOneAsDigit(withDigits(sentence), withDigits(passages)) : sentence;
  const words = [...new Set(wordsOf(claimed))].filter(
    (word) => !languages.some((language) => stopWordsOf(language).has(word)),
  );
  const foundIn = (text: string, language: string) => {
    const terms = new Set(
      termsOf(readsNumbers ? `${text} ${withDigits(text).replace(/\bone\b/gi, " 1 ")}` : text, language),
    );
    return words.filter((word) => terms.has(stemFor(language)(word)));
  };
  const candidates = chunks.flatMap((chunk) =>
    chunk.units.map((unit) => ({ chunk, unit, found: foundIn(readableUnit(chunk, unit), chunk.language) })),
  );

  const missing = new Set(words);
  const chosen: { chunk: StoredChunk; unit: Unit }[] = [];
  const gain = (found: string[]) =>
    found.reduce((sum, word) => sum + (missing.has(word) ? (isFigure(word) ? 2 : 1) : 0), 0);
  while (chosen.length < MOST_UNITS) {
    // A figure borrowed from an unrelated passage would hide a wrong one.
    const related = candidates.filter(
      ({ chunk, found }) =>
        chosen.length === 0 || chunk === chosen[0]?.chunk || found.some((word) => missing.has(word) && !isFigure(word)),
    );
    const [best] = related.sort((a, b) => gain(b.found) - gain(a.found));
    // One shared word is chance, once the main evidence is found.
    if (!best || gain(best.found) < (chosen.length === 0 ? 1 : 2)) break;
    chosen.push(best);
    const heading = `${trailOf(best.chunk.title, best.chunk)} ${best.chunk.headingPath.at(-1) ?? ""}`;
    for (const word of [...best.found, ...foundIn(heading, best.chunk.language)]) missing.delete(word);
  }
  return {
    citations: chosen.map(({ chunk, unit }) => quoteOf(chunk, unit)),
    support: words.length > 0 ? 1 - missing.size / words.length : 0,
    hasStrayFigure: [...missing].some(isFigure),
  };
}

function isFigure(word: string): boolean {
  return /\d/.test(word);
}
