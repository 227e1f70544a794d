import { namesInQuestion } from "../../entities/extract/extract.ts";
import type { Range } from "../../text/document.ts";
import type { WeightedWord } from "../keyword-index.ts";
import type { TextRanking } from "../rank-by-text.ts";
import { type Name, Names } from "./names.ts";
import { knownPhrases } from "./phrases.ts";
import { type Wording, wordingOf } from "./wording.ts";

/** Of a longer question, chains follow the rarest words. */
const MOST_WORDS = 32;
const MOST_NAMES = 32;

export interface AskedName extends Name, Range {
  isInner: boolean;
  /** The rarity of its words, added up. */
  weight: number;
}

/** What a chain has to cover. */
export interface Question {
  ranking: TextRanking;
  names: Names;
  words: WeightedWord[];
  terms: string[];
  /** By word, then by slot: what the word adds to BM25. */
  contributions: Float32Array[];
  asked: AskedName[];
  wording: Wording;
}

export function readQuestion(ranking: TextRanking): Question {
  const { question, language, index, scope } = ranking;
  const names = new Names(ranking);
  const rarest = new Set(ranking.words.toSorted((a, b) => b.rarity - a.rarity).slice(0, MOST_WORDS));
  const words = ranking.words.filter((word) => rarest.has(word));
  const identifiers = namesInQuestion(question).flatMap(({ start, end, key }) => {
    const entity = scope.entities.entityOf(key);
    return entity ? { start, end, entity, isInner: false } : [];
  });
  const asked = [...identifiers, ...knownPhrases(question, scope.entities)]
    .map((phrase) => {
      const name = names.of(phrase.entity, question.slice(phrase.start, phrase.end), language);
      return { ...name, ...phrase, weight: name.terms.reduce((sum, term) => sum + index.keywords.rarityOf(term), 0) };
    })
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_NAMES);
  return {
    ranking,
    names,
    words,
    terms: words.flatMap((word) => word.terms),
    contributions: words.map((word) => index.keywords.score([word], scope.allowed)),
    asked,
    wording: wordingOf(question),
  };
}
