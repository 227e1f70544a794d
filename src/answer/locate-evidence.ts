import { quoteOf } from "../search/place.ts";
import { readableUnit } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import { ENGLISH } from "../text/languages.ts";
import { checkValues } from "../verify/check-values.ts";
import { strayWords } from "../verify/claim-features.ts";
import { type Candidate, Evidence, states } from "../verify/evidence.ts";
import { isFaint } from "../verify/values.ts";
import { contentOf, wordingOf } from "../verify/wording.ts";
import type { Citation } from "./shapes.ts";

interface Located {
  citations: Citation[];
  /** The share of the sentence's content words and figures that the quotes and their headings hold. */
  support: number;
  /** Whether the sentence gives a figure or a date that the passages do not. */
  hasStrayFigure: boolean;
}

/** The sentences and rows of these chunks, for the claim checker. */
export function evidenceIn(chunks: StoredChunk[]): Evidence {
  const sentences = chunks.flatMap((chunk, source) => {
    const context = [...new Set([chunk.title, ...chunk.headingPath])].join(": ");
    return chunk.units.map((unit) => ({ ...unit, source, text: readableUnit(chunk, unit), context }));
  });
  return new Evidence(sentences, chunks[0]?.language ?? ENGLISH);
}

export function citationsOf(found: Candidate[], chunks: StoredChunk[]): Citation[] {
  return found.flatMap(({ sentence }) => {
    const chunk = chunks[sentence.source];
    return chunk ? quoteOf(chunk, sentence) : [];
  });
}

/** The few sentences or rows of these chunks that hold most of a written sentence. */
export function locateEvidence(sentence: string, chunks: StoredChunk[]): Located {
  const evidence = evidenceIn(chunks);
  const claim = wordingOf(sentence, evidence.language);
  const comparison = { claim, evidence, found: evidence.find(claim) };
  const values = claim.values.filter((value) => !isFaint(value));
  const parts = contentOf(claim).length + values.length;
  const strayValues = values.filter((value) => !comparison.found.some((one) => states(one, value)));
  return {
    citations: citationsOf(comparison.found, chunks),
    support: parts > 0 ? 1 - (strayWords(comparison).length + strayValues.length) / parts : 0,
    hasStrayFigure:
      chunks.length > 0 && checkValues(comparison).some(({ kind }) => kind === "missingValue" || kind === "otherCount"),
  };
}
