import { namesInQuestion } from "../../entities/extract/extract.ts";
import type { EntityType } from "../../entities/mention.ts";
import type { Range } from "../../text/document.ts";
import type { WeightedWord } from "../keyword-index.ts";
import type { TextRanking } from "../rank-by-text.ts";
import { type Name, Names } from "./names.ts";
import { knownPhrases } from "./phrases.ts";
import { typesIn, type Wording, wordingOf } from "./wording.ts";

/** Of a longer question, chains follow the rarest words. */
const MOST_WORDS = 32;
/** These scripts are searched by characters and their pairs, about four to a word of the topic. */
const PAIRED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const MOST_NAMES = 32;
export const NEAR_BONUS = 3;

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
  /** How many words of a spaced script those amount to. The weights were fitted on English. */
  length: number;
  terms: string[];
  /** That of the words, added up. */
  rarity: number;
  /** By word, then by slot: what the word adds to BM25. */
  contributions: Float32Array[];
  asked: AskedName[];
  /** By slot: a bonus for the passages that vectors rank highest, in units of BM25. */
  near: Map<number, number>;
  wording: Wording;
  types: EntityType[];
}

export function readQuestion(ranking: TextRanking): Question {
  const { question, language, scope } = ranking;
  const names = new Names(ranking);
  const rarest = new Set(ranking.words.toSorted((a, b) => b.rarity - a.rarity).slice(0, MOST_WORDS));
  const words = ranking.words.filter((word) => rarest.has(word));
  const identifiers = namesInQuestion(question).flatMap(({ start, end, key, aliases = [] }) => {
    const entity = [key, ...aliases].map((one) => scope.entities.entityOf(one)).find(Boolean);
    return entity ? { start, end, entity, isInner: false } : [];
  });
  const asked = [...identifiers, ...knownPhrases(question, scope.entities)]
    .map((phrase) => {
      const name = names.of(phrase.entity, question.slice(phrase.start, phrase.end), language);
      const weight = name.terms.reduce((sum, term) => sum + scope.keywords.rarityOf(term), 0);
      // "You Are What I Am" is a name, though each of its words is too common to search for.
      const length = question.slice(phrase.start, phrase.end).split(" ").length;
      return { ...name, ...phrase, weight: weight + 3 * Math.max(0, length - name.terms.length - 2) };
    })
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_NAMES);
  return {
    ranking,
    names,
    near: new Map(
      ranking.nearest.map((slot, rank) => [slot, NEAR_BONUS * (1 - rank / (1.5 * ranking.nearest.length))]),
    ),
    words,
    length: words.reduce((sum, { word }) => sum + (PAIRED.test(word) ? 1 / 4 : 1), 0),
    terms: words.flatMap((word) => word.terms),
    rarity: words.reduce((sum, word) => sum + word.rarity, 0) || 1,
    contributions: words.map((word) => scope.keywords.score([word])),
    asked,
    wording: wordingOf(question, language),
    types: typesIn(question),
  };
}
