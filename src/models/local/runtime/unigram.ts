/** SentencePiece's penalty for a character outside the vocabulary. */
const UNKNOWN_PENALTY = 10;

/**
 * Splits words into their likeliest pieces, as the `tokenizers` library does. The library's own trie takes 330 MB for
 * a multilingual vocabulary of 250,000 pieces; this table takes a fraction of that.
 */
export class Unigram {
  readonly #ids = new Map<string, number>();
  readonly #scores: Float64Array;
  readonly #unknownId: number;
  readonly #unknownScore: number;
  readonly #longestPiece: number;

  constructor(vocabulary: [piece: string, score: number][], unknownId: number) {
    for (const [id, [piece]] of vocabulary.entries()) this.#ids.set(piece, id);
    this.#scores = Float64Array.from(vocabulary, ([, score]) => score);
    this.#unknownId = unknownId;
    this.#unknownScore = this.#scores.reduce((lowest, score) => Math.min(lowest, score), 0) - UNKNOWN_PENALTY;
    this.#longestPiece = vocabulary.reduce((longest, [piece]) => Math.max(longest, piece.length), 0);
  }

  split(word: string): number[] {
    // Viterbi: `best[end]` is the last piece of the best split of the word up to `end`.
    const best: ({ start: number; id: number; total: number } | undefined)[] = new Array(word.length + 1);
    const offer = (start: number, end: number, id: number, score: number): void => {
      const total = (best[start]?.total ?? 0) + score;
      if (total > (best[end]?.total ?? Number.NEGATIVE_INFINITY)) best[end] = { start, id, total };
    };
    let start = 0;
    for (const character of word) {
      const limit = Math.min(start + this.#longestPiece, word.length);
      for (let end = start + character.length; end <= limit; end++) {
        const id = this.#ids.get(word.slice(start, end));
        if (id !== undefined) offer(start, end, id, this.#scores[id] ?? 0);
      }
      if (!this.#ids.has(character)) offer(start, start + character.length, this.#unknownId, this.#unknownScore);
      start += character.length;
    }

    const ids: number[] = [];
    for (let piece = best[word.length]; piece; piece = best[piece.start]) {
      const continuesUnknown = piece.id === this.#unknownId && ids.at(-1) === this.#unknownId;
      if (!continuesUnknown) ids.push(piece.id);
    }
    return ids.reverse();
  }
}
