import { stopWordsOf } from "./languages.ts";
import { stemFor } from "./stem.ts";

const PAIRED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー`;
const SEGMENTED = String.raw`\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${PAIRED}${SEGMENTED}]]`;
const TOKEN = new RegExp(
  String.raw`([${PAIRED}]+)|([${SEGMENTED}]+)|${LETTER}+(?:[\-_.\/@:]${LETTER}+){0,12}(?:\+\+|#(?!\w))?`,
  "gv",
);
const PART_BOUNDARY = /[-_./@:+#]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const PLAIN_WORD = /^[A-Z]?[a-z]*$/;
const dictionary = new Intl.Segmenter("und", { granularity: "word" });

/**
 * Lower-case words. An identifier such as `INFRA-412` or `PaymentService` gives itself and its parts. Chinese,
 * Japanese and Korean give pairs of characters, which find names that a dictionary would cut in different places.
 */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  const normal = text
    .normalize("NFKC")
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
  for (const [token, paired, segmented] of normal.matchAll(TOKEN)) {
    if (paired) {
      const characters = [...paired];
      characters.forEach((character, at) => {
        if (characters.length === 1 || /\p{Script=Han}/u.test(character)) words.push(character);
        if (at > 0) words.push(characters[at - 1] + character);
      });
    } else if (segmented) {
      // NFKC splits the Thai vowel "am" in two, which the dictionary does not know.
      for (const { segment } of dictionary.segment(segmented.replaceAll("\u0e4d\u0e32", "\u0e33"))) words.push(segment);
    } else {
      words.push(token.toLowerCase());
      const parts = PLAIN_WORD.test(token) ? [] : token.split(PART_BOUNDARY);
      if (parts.length > 1) for (const part of parts) if (part) words.push(part.toLowerCase());
    }
  }
  return words;
}

/** The terms under which a text is indexed, in order and with repeats. */
export function termsOf(text: string, language: string): string[] {
  return wordsOf(text).map(stemFor(language));
}

/** One word of a question, and the term that it becomes in each language being searched. */
export interface QuestionWord {
  word: string;
  terms: string[];
}

/** The words that carry a question's topic, each stemmed for every language being searched. */
export function questionWords(question: string, languages: string[], detected: string): QuestionWord[] {
  // "IT", "US" and "WHO" are names, not stop words.
  const acronyms = new Set(/\p{Ll}/u.test(question) ? wordsOf(question.match(/\b[A-Z]{2,}\b/g)?.join(" ") ?? "") : []);
  const words = [...new Set(wordsOf(question))];
  const topicalIn = (language: string) =>
    words.filter((word) => acronyms.has(word) || !stopWordsOf(language).has(word));
  // A short question is often detected wrongly, so the language that explains most of its words decides.
  const [topical = []] = [detected, ...languages].map(topicalIn).sort((a, b) => a.length - b.length);
  return (topical.length > 0 ? topical : words).map((word) => ({
    word,
    terms: [...new Set(languages.map((language) => stemFor(language)(word)))],
  }));
}
