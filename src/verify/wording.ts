import type { Range } from "../text/document.ts";
import { stopWordsOf } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";
import { wordsOf } from "../text/terms.ts";
import { type Value, valuesIn } from "./values.ts";
import { isFramingWord, isNegator } from "./vocabulary.ts";

export interface Word extends Range {
  text: string;
  /** Its stem, and then those of other spellings: "Wi" in "Wi-Fi" is also `wifi`. */
  forms: string[];
  /** Whether it says something of the world, as stop words, negators and "the passage states" do not. */
  isContent: boolean;
  /** Whether a negator stands before it in its clause. */
  isDenied: boolean;
}

/** A sentence, taken apart for comparing. */
export interface Wording {
  text: string;
  words: Word[];
  values: Value[];
  forms: Set<string>;
  hasNegator: boolean;
}

const DECIMAL_COMMA = new Set(["de", "es", "fr", "it", "nl", "pt"]);
const LETTERS = /[\p{L}\p{M}]+(?:['’]\p{L}+)?/gu;
/** Tested from the end of the word before. A bare comma may only part a list, all of which is denied. */
const CLAUSE_END =
  /^(?:\W*?[;:.!?()—–]|, *(?:and|so|as|which|you|it|they|(?:\S+ ){1,3}(?:is|are|was|has|can|must|will))\b|\W+(?:but|however|although|though|while|because|if|unless|until|when|instead|except|as it|and (?:it|is|has|you|\w+s (?:an?|the)))\b)/i;
/** These deny nothing. */
const IDIOM =
  /^(?:not (?:only|just)|no (?:more|less|fewer|later|longer than|matter|doubt)|not (?:more|less|later) than|No\. ?\d)/i;

export function wordingOf(text: string, language: string): Wording {
  const [stem, stopWords, values] = [
    stemFor(language),
    stopWordsOf(language),
    valuesIn(withDecimalPoints(text, language)),
  ];
  const words: Word[] = [];
  let isDenied = false;
  let hasNegator = false;
  for (const { 0: written, index: start } of text.matchAll(LETTERS)) {
    const end = start + written.length;
    const before = words.at(-1);
    const lower = written.toLowerCase().replace("’", "'");
    if (before && CLAUSE_END.test(text.slice(before.end, end + 40))) isDenied = false;
    const negates = isNegator(lower, language) && !IDIOM.test(text.slice(start, start + 20));
    const terms = wordsOf(written.replace(/['’].*|(?<=\p{Lu}{2})s$/u, ""));
    const isValue = values.some((value) => value.start < end && start < value.end);
    const isContent =
      !isValue && !isNegator(lower, language) && !stopWords.has(terms[0] ?? "") && !isFramingWord(lower);
    const word = { text: written, start, end, forms: terms.map(stem), isContent, isDenied };
    if (before && text.slice(before.end, start) === "-") {
      const joined = stem(`${before.text}${written}`.toLowerCase());
      for (const part of [before, word]) part.forms.push(joined);
    }
    // A run of Chinese or Thai is many words.
    if (terms[0]?.length === written.length || /[\p{Lu}\p{Ll}]/u.test(written)) words.push(word);
    else words.push(...terms.map((term) => ({ ...word, text: term, forms: [term], isContent: true })));
    isDenied ||= negates;
    hasNegator ||= negates;
  }
  return { text, words, values, forms: new Set(words.flatMap(({ forms }) => forms)), hasNegator };
}

/** German writes 2,500.75 as "2.500,75". The text keeps its length. */
function withDecimalPoints(text: string, language: string): string {
  if (!DECIMAL_COMMA.has(language)) return text;
  return text.replace(/(?<![\d.,])\d{1,3}(?:(?:\.\d{3}){1,6}(?:,\d+)?|\d{0,12},\d+)(?![\d]|[.,]\d)/g, (number) =>
    number.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")),
  );
}

export function contentOf({ words }: Wording): Word[] {
  return words.filter((word) => word.isContent);
}

export function isIn(word: Word, forms: { has(form: string): boolean }): boolean {
  return word.forms.some((form) => forms.has(form));
}

export function textOf({ text }: Wording, { start, end }: Range): string {
  return text.slice(start, end);
}
