import { termsOf } from "../text/terms.ts";
import type { WeightedWord } from "./keyword-index.ts";

export function wordsFoundIn(words: WeightedWord[], text: string, language: string): WeightedWord[] {
  const terms = new Set(termsOf(text, language));
  return words.filter((word) => word.terms.some((term) => terms.has(term)));
}

/** The share of the question that the text holds, from 0 to 1, with rare words counting for more. */
export function coverage(words: WeightedWord[], text: string, language: string): number {
  const weight = (some: WeightedWord[]) => some.reduce((sum, word) => sum + word.rarity, 0);
  return weight(wordsFoundIn(words, text, language)) / (weight(words) || 1);
}
