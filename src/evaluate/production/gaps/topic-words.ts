import { ASKING_WORDS, ENGLISH } from "../../../text/languages.ts";
import { stemFor } from "../../../text/stem.ts";
import { questionWords } from "../../../text/terms.ts";

const LONGEST_LABEL_WORDS = 5;

/** The stems that carry a question's topic. */
export function topicTermsOf(question: string, language: string): string[] {
  const words = questionWords(question, [language], language);
  const topical = words.filter(({ word }) => !ASKING_WORDS.has(word));
  const terms = (topical.length > 0 ? topical : words).flatMap(({ terms }) => terms);
  return terms.length > 0 ? [...new Set(terms)] : [question];
}

/** Names a topic by a short phrase with the words that most of its wordings share, or else by the first wording. */
export function labelOf(wordings: { question: string; language: string; terms: string[] }[]): string {
  const [first] = wordings;
  if (!first || wordings.length === 1 || first.language !== ENGLISH) return first?.question ?? "";
  const uses = new Map<string, number>();
  for (const term of wordings.flatMap(({ terms }) => terms)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const isShared = (word: string) => (uses.get(stemFor(ENGLISH)(word.toLowerCase())) ?? 0) > wordings.length / 2;

  const [best] = wordings
    .map(({ question }) => {
      const words = question.match(/[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*/gu) ?? [];
      const phrase = words.slice(words.findIndex(isShared), words.findLastIndex(isShared) + 1);
      return { phrase, shared: phrase.filter(isShared).length };
    })
    .filter(({ phrase, shared }) => shared > 0 && phrase.length <= LONGEST_LABEL_WORDS)
    .sort((a, b) => b.shared - a.shared || a.phrase.length - b.phrase.length);
  return best?.phrase.join(" ").replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase()) ?? first.question;
}
