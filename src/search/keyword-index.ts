import type { QuestionWord } from "../text/terms.ts";

const K1 = 1.2;
const B = 0.75;

export interface WeightedWord extends QuestionWord {
  /** Inverse document frequency. */
  rarity: number;
}

/** Terms by numbered slot. A removed slot stays in it, and no scope allows that slot. */
export class KeywordIndex {
  /** By term: slot, count, slot, count, and so on. */
  readonly #postings = new Map<string, number[]>();
  /** By slot: the number of terms. */
  readonly #lengths: number[] = [];

  /** Slots must be added in ascending order. */
  add(slot: number, terms: string[]): void {
    for (const term of terms) {
      const postings = this.#postings.get(term);
      if (!postings) this.#postings.set(term, [slot, 1]);
      else if (postings[postings.length - 2] === slot) postings[postings.length - 1] = (postings.at(-1) ?? 0) + 1;
      else postings.push(slot, 1);
    }
    this.#lengths[slot] = terms.length;
  }

  within(allowed: Uint8Array): KeywordView {
    return new KeywordView(this.#postings, this.#lengths, allowed);
  }
}

/** BM25 among the allowed slots. Even its statistics leave the others out, since scores are shown. */
export class KeywordView {
  readonly #postings: ReadonlyMap<string, number[]>;
  readonly #lengths: readonly number[];
  readonly #allowed: Uint8Array;
  readonly #rarities = new Map<string, number>();
  #totalLength = 0;
  #size = 0;

  constructor(postings: ReadonlyMap<string, number[]>, lengths: readonly number[], allowed: Uint8Array) {
    this.#postings = postings;
    this.#lengths = lengths;
    this.#allowed = allowed;
    for (let slot = 0; slot < allowed.length; slot++) {
      if (!allowed[slot]) continue;
      this.#size++;
      this.#totalLength += lengths[slot] ?? 0;
    }
  }

  weigh(words: QuestionWord[]): WeightedWord[] {
    return words.map((word) => ({
      ...word,
      rarity: Math.min(this.#rarityAt(0), ...word.terms.map((term) => this.rarityOf(term))),
    }));
  }

  /** By slot; 0 for slots that are not allowed. A word counts once, by the best of its terms. */
  score(words: WeightedWord[]): Float32Array {
    const allowed = this.#allowed;
    const scores = new Float32Array(allowed.length);
    const averageLength = this.#totalLength / this.#size;
    for (const { terms, rarity } of words) {
      const counted = terms.length > 1 ? new Float32Array(allowed.length) : undefined;
      for (const term of terms) {
        const postings = this.#postings.get(term) ?? [];
        for (let at = 0; at < postings.length; at += 2) {
          const slot = postings[at] ?? 0;
          if (!allowed[slot]) continue;
          const count = postings[at + 1] ?? 0;
          const share =
            (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * (this.#lengths[slot] ?? 0)) / averageLength));
          const gain = share - (counted?.[slot] ?? 0);
          if (gain <= 0) continue;
          scores[slot] = (scores[slot] ?? 0) + gain;
          if (counted) counted[slot] = share;
        }
      }
    }
    return scores;
  }

  /** The allowed slots that hold every term. Undefined if there are more than `most`. */
  holding(terms: string[], most: number): number[] | undefined {
    const [rarest = [], ...others] = terms
      .map((term) => this.#postings.get(term) ?? [])
      .sort((a, b) => a.length - b.length);
    const slots: number[] = [];
    for (let at = 0; at < rarest.length; at += 2) {
      const slot = rarest[at] ?? 0;
      if (this.#allowed[slot] && others.every((postings) => hasSlot(postings, slot)) && slots.push(slot) > most)
        return undefined;
    }
    return slots;
  }

  rarityOf(term: string): number {
    let rarity = this.#rarities.get(term);
    if (rarity === undefined) {
      const postings = this.#postings.get(term) ?? [];
      let frequency = 0;
      for (let at = 0; at < postings.length; at += 2) if (this.#allowed[postings[at] ?? 0]) frequency++;
      rarity = this.#rarityAt(frequency);
      this.#rarities.set(term, rarity);
    }
    return rarity;
  }

  #rarityAt(frequency: number): number {
    return Math.log(1 + (this.#size - frequency + 0.5) / (frequency + 0.5));
  }
}

function hasSlot(postings: number[], slot: number): boolean {
  let [low, high] = [0, postings.length / 2];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((postings[2 * middle] ?? 0) < slot) low = middle + 1;
    else high = middle;
  }
  return postings[2 * low] === slot;
}
