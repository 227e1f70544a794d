import snowball from "snowball-stemmers";
import { stemmerNameOf } from "./languages.ts";

export type Stem = (word: string) => string;

const LONGEST_WORD = 40;
const MOST_REMEMBERED = 200_000;
/** Without a stemmer, a word's first letters join most of its inflections. */
const PREFIX_LENGTH = 6;

const stems = new Map<string, Stem>();

/** Maps a lower-case word to its term. Words with digits or joiners are identifiers, and stay as they are. */
export function stemFor(language: string): Stem {
  const stem = stems.get(language) ?? createStem(language);
  stems.set(language, stem);
  return stem;
}

function createStem(language: string): Stem {
  const name = stemmerNameOf(language);
  const stemmer = name ? snowball.newStemmer(name) : undefined;
  // Snowball takes 10 µs a word, far more than the rest of tokenising.
  const remembered = new Map<string, string>();
  const reduce = (word: string): string => {
    if (word.length > LONGEST_WORD || /[^\p{L}\p{M}]/u.test(word)) return word;
    if (stemmer) return withoutAccents(stemmer.stem(word)) || word;
    // Vietnamese words differ by their accents alone.
    return language === "vi" ? word : withoutAccents(word).slice(0, PREFIX_LENGTH).toWellFormed() || word;
  };
  return (word) => {
    let term = remembered.get(word);
    if (term === undefined) {
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      term = reduce(word);
      remembered.set(word, term);
    }
    return term;
  };
}

function withoutAccents(word: string): string {
  return word
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}
