import type { StoredChunk } from "../sources/read-sources.ts";
import { wordsOf } from "../text/terms.ts";
import { compareAge, isArchived, plainWords, subjectWords } from "./edition.ts";

/** Of the shorter passage's words, since an edit moves the places where a text is cut. */
const NEAR_DUPLICATE = 0.7;
const ASKS_FOR_PAST =
  /\b(?:archived|deprecated|superseded|outdated|previous(?:ly)?|former(?:ly)?|earlier|(?<!how |years? )old(?:er)?)\b/gi;
const NUMBERED = /(?:^|\/)(?:[A-Z]{2,10}-|(?:pr|pull|pull-request|merge_request|issue|ticket)s?[-/])\d+\b|#\d/;
const NAME_OR_FIGURE = /(?<=[\p{L},] )\p{Lu}[\p{L}\p{N}]+|\d+/gu;

/** Tells, among the passages found for a question, which are editions of one document, and which of those it wants. */
export class Editions {
  readonly #chunks: StoredChunk[];
  readonly #asked: string[];
  readonly #pastWords: string[];
  readonly #subject = remembered(({ title, externalId }) => ({
    title: subjectWords(title).join(" "),
    path: subjectWords(externalId).join(" "),
  }));
  readonly #label = remembered(({ title, externalId }) => new Set(plainWords(`${title} ${externalId}`)));
  readonly #words = remembered(({ text, headingPath }) => new Set(wordsOf(`${headingPath.at(-1) ?? ""} ${text}`)));
  readonly #particulars = remembered(({ text }) => new Set(plainWords(text.match(NAME_OR_FIGURE)?.join(" ") ?? "")));

  /** A status line in one passage speaks for its source's others. */
  readonly isArchived = remembered(({ sourceId }) =>
    this.#chunks.some((chunk) => chunk.sourceId === sourceId && isArchived(chunk)),
  );

  constructor(chunks: StoredChunk[], question: string) {
    this.#chunks = chunks;
    this.#asked = plainWords(question);
    this.#pastWords = plainWords(question.match(ASKS_FOR_PAST)?.join(" ") ?? "");
  }

  /** Positive if `a` is the more current, and 0 where that cannot be told. */
  compare(a: StoredChunk, b: StoredChunk): number {
    return Number(this.isArchived(b)) - Number(this.isArchived(a)) || compareAge(a, b);
  }

  /** Whether their sources are an earlier and a later edition of one document. */
  areEditions(a: StoredChunk, b: StoredChunk): boolean {
    if (a.sourceId === b.sourceId) return false;
    const [first, second] = [this.#subject(a), this.#subject(b)];
    const isNamedAlike =
      (first.title !== "" && first.title === second.title) ||
      (first.path === second.path && this.isArchived(a) !== this.isArchived(b));
    return isNamedAlike && this.compare(a, b) !== 0 && !(this.#hasOwnSubject(a, b) && this.#hasOwnSubject(b, a));
  }

  /** Whether the question names something of `a` that `b` lacks, or asks for the past, and `a` is the earlier. */
  singlesOut(a: StoredChunk, b: StoredChunk): boolean {
    const isOwn = (word: string) =>
      this.#label(a).has(word) ? /\d/.test(word) || !this.#isGeneric(word, a, b) : this.#particulars(a).has(word);
    if (this.#asked.some((word) => isOwn(word) && !this.#mentions(b, word))) return true;
    // "My old laptop" is no wish for an old document, where the current one speaks of old laptops.
    return this.#pastWords.some((word) => !this.#words(b).has(word)) && this.compare(a, b) < 0;
  }

  /** Whether `a` is the edition to give for the question, of a passage that `b` has in nearly the same words. */
  replaces(a: StoredChunk, b: StoredChunk): boolean {
    if (!this.areEditions(a, b) || !this.areNearDuplicates(a, b) || this.singlesOut(b, a)) return false;
    return this.compare(a, b) > 0 || this.singlesOut(a, b);
  }

  areNearDuplicates(a: StoredChunk, b: StoredChunk): boolean {
    const [first, second] = [this.#words(a), this.#words(b)];
    const [fewer, more] = [Math.min(first.size, second.size), Math.max(first.size, second.size)];
    return fewer * 3 >= more && first.intersection(second).size >= NEAR_DUPLICATE * fewer;
  }

  #mentions(chunk: StoredChunk, word: string): boolean {
    return this.#label(chunk).has(word) || this.#words(chunk).has(word);
  }

  /** "Policy" in leave-policy.md, beside leave.md: one name only says more than the other. */
  #isGeneric(word: string, a: StoredChunk, b: StoredChunk): boolean {
    return !this.#particulars(a).has(word) && subjectWords(b.externalId).every((one) => this.#label(a).has(one));
  }

  /** As chicago/parking.md has beside denver/parking.md, when its text speaks of Chicago, and as a ticket or PR has. */
  #hasOwnSubject(a: StoredChunk, b: StoredChunk): boolean {
    if (NUMBERED.test(a.externalId)) return a.externalId !== b.externalId;
    return subjectWords(a.externalId).some((word) => this.#words(a).has(word) && !this.#mentions(b, word));
  }
}

function remembered<Value>(compute: (chunk: StoredChunk) => Value): (chunk: StoredChunk) => Value {
  const values = new Map<StoredChunk, Value>();
  return (chunk) => {
    const value = values.get(chunk) ?? compute(chunk);
    values.set(chunk, value);
    return value;
  };
}
