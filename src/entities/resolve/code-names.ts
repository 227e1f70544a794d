import { abbreviates, codeWordsOf, initialsOf } from "./abbreviations.ts";
import { type Spelling, spellingCode } from "./postings.ts";

/** A key, as one of its spellings cuts it into words. */
export interface CodeName {
  key: string;
  spelling: number;
  words: string[];
}

interface Entry extends CodeName {
  /** A bit for each letter in the key. An abbreviation has none that its full form lacks. */
  letters: number;
  /** The names with the same initials, and how many of them `matches` has taken in. */
  block: Entry[];
  compared: number;
  matches: [short: CodeName, full: CodeName][];
}

/** Finds which code-style names abbreviate which. A name is compared with its block once, when first asked about. */
export class CodeNames {
  readonly #byKey = new Map<string, Entry[]>();
  readonly #blocks = new Map<string, Entry[]>();

  add(mention: Spelling): void {
    const words = codeWordsOf(mention);
    if (!words) return;
    const { key } = mention;
    const spelling = spellingCode(mention);
    const known = this.#byKey.get(key) ?? [];
    if (known.some((entry) => entry.spelling === spelling)) return;
    const block = this.#blocks.get(initialsOf(words)) ?? [];
    const letters = [...key].reduce((bits, letter) => bits | (1 << (letter.charCodeAt(0) % 30)), 0);
    const entry: Entry = { key, spelling, words, letters, block, compared: 0, matches: [] };
    if (block.push(entry) === 1) this.#blocks.set(initialsOf(words), block);
    this.#byKey.set(key, [...known, entry]);
  }

  /** The pairs that the key is in, on either side. */
  matchesOf(key: string): [short: CodeName, full: CodeName][] {
    return (this.#byKey.get(key) ?? []).flatMap((entry) => {
      for (const other of entry.block.slice(entry.compared)) {
        const [short, full] = entry.key.length < other.key.length ? [entry, other] : [other, entry];
        if ((short.letters & ~full.letters) === 0 && abbreviates(short.words, full.words))
          entry.matches.push([short, full]);
      }
      entry.compared = entry.block.length;
      return entry.matches;
    });
  }
}
