import type { SourceSentence } from "./source-sentences.ts";
import { indexKeysOf, isFaint, isSameValue, spaced, type Value } from "./values.ts";
import { contentOf, isIn, type Word, type Wording, wordingOf } from "./wording.ts";

const MOST_SENTENCES = 4;
/** In characters. The entailment model is slower and less sure on more. */
const ROOM = 520;
const CANDIDATES = 40;
/** What a word counts for when it stands only in the heading above a sentence. */
const IN_CONTEXT = 0.5;
const VALUE_WEIGHT = 1.5;

export interface Candidate {
  sentence: SourceSentence;
  /** Its position among all the sources' sentences. */
  at: number;
  wording: Wording;
  context: Wording;
}

/** The sentences of some sources, indexed by their words. */
export class Evidence {
  readonly all: Candidate[];
  /** The fields that are true, false or null, by name. */
  readonly flags: Map<string, Candidate[]>;
  /** The fields of each named record in a list, by its name's `spaced` words. */
  readonly records: Map<string, Candidate[]>;
  /** Whether a source is JSON. */
  readonly isStructured: boolean;
  readonly language: string;
  readonly #postings = new Map<string, Candidate[]>();
  readonly #valuePostings = new Map<string, Candidate[]>();
  readonly #stating = new Map<string, Candidate[]>();

  constructor(sentences: SourceSentence[], language: string) {
    this.language = language;
    const contexts = new Map(
      [...new Set(sentences.map(({ context }) => context))].map((text) => [text, wordingOf(text, language)]),
    );
    this.all = sentences.map((sentence, at) => ({
      sentence,
      at,
      wording: wordingOf(sentence.text, language),
      context: contexts.get(sentence.context) ?? wordingOf("", language),
    }));
    this.isStructured = sentences.some(({ isField }) => isField);
    this.flags = Map.groupBy(
      this.all.filter(({ sentence }) => sentence.flag),
      ({ sentence }) => sentence.flag?.name ?? "",
    );
    this.records = Map.groupBy(
      this.all.filter(({ sentence }) => sentence.entry?.owner),
      ({ sentence }) => spaced(sentence.entry?.owner ?? ""),
    );
    for (const candidate of this.all) {
      const { wording, context } = candidate;
      post(this.#postings, wording.forms.union(context.forms), candidate);
      post(this.#valuePostings, new Set([...wording.values, ...context.values].flatMap(indexKeysOf)), candidate);
    }
  }

  has(form: string): boolean {
    return this.#postings.has(form);
  }

  holdersOf(word: Word): Candidate[] {
    return [...new Set(word.forms.flatMap((form) => this.#postings.get(form) ?? []))];
  }

  /** Rare words say more about where a claim comes from. */
  weightOf(word: Word): number {
    const holders = Math.max(1, ...word.forms.map((form) => this.#postings.get(form)?.length ?? 0));
    return Math.log(1 + (this.all.length + 1) / holders);
  }

  stating(value: Value): Candidate[] {
    const key = JSON.stringify({ ...value, start: 0, end: 0 });
    const holders = this.#stating.get(key) ?? this.#lookUp(value);
    this.#stating.set(key, holders);
    return holders;
  }

  #lookUp(value: Value): Candidate[] {
    const likely =
      value.kind === "quantity" && value.hedge
        ? this.all
        : [...new Set([...new Set(indexKeysOf(value))].flatMap((key) => this.#valuePostings.get(key) ?? []))];
    return likely.filter((candidate) => states(candidate, value)).sort((a, b) => a.at - b.at);
  }

  /** The few sentences that together hold most of the claim, the main one first. */
  find(claim: Wording): Candidate[] {
    const words = contentOf(claim);
    const parts = [
      ...words.map((word) => ({
        weight: this.weightOf(word),
        holders: this.holdersOf(word),
        isParticular: word.start > 0 && /^\p{Lu}/u.test(word.text),
        share: ({ wording, context }: Candidate) =>
          isIn(word, wording.forms) ? 1 : isIn(word, context.forms) ? IN_CONTEXT : 0,
      })),
      ...claim.values.map((value) => {
        const holders = this.stating(value);
        const weight = VALUE_WEIGHT * Math.log(1 + (this.all.length + 1) / (holders.length || 1));
        return {
          weight: isFaint(value) ? weight / 3 : weight,
          holders,
          isParticular: !isFaint(value),
          share: (one: Candidate) => Number(states(one, value)),
        };
      }),
    ];
    const scores = new Map<Candidate, number>();
    for (const { weight, holders } of parts)
      for (const one of holders) scores.set(one, (scores.get(one) ?? 0) + weight);
    const candidates = [...scores].sort((a, b) => b[1] - a[1]).slice(0, CANDIDATES);

    const chosen: Candidate[] = [];
    let open = parts;
    let room = ROOM;
    while (chosen.length < MOST_SENTENCES || chosen.every(({ sentence }) => sentence.isField)) {
      const gains = candidates.map(([one, whole]) => {
        const added = open.filter(({ share }) => share(one) > 0);
        const gain = added.reduce((sum, { weight, share }) => sum + weight * share(one), 0);
        const isBeside = chosen.some(
          ({ at, sentence }) => Math.abs(at - one.at) <= 2 && sentence.source === one.sentence.source,
        );
        // One shared word is chance, and the entailment model reads an unrelated sentence as a contradiction.
        const isRelated =
          isBeside || one.sentence.isField || added.length > 1 || added.some(({ isParticular }) => isParticular);
        const fits = chosen.length === 0 || (isRelated && one.sentence.text.length <= room);
        return gain > 0 && fits ? gain * (isBeside ? 1.3 : 1) + whole / 10 - one.sentence.text.length / 500 : -Infinity;
      });
      const best = Math.max(...gains);
      const [next] = candidates[gains.indexOf(best)] ?? [];
      if (!next || best === -Infinity || (chosen.length > 0 && best < 1)) break;
      chosen.push(next);
      room -= next.sentence.text.length;
      open = open.filter(({ share }) => share(next) === 0);
    }
    return chosen;
  }
}

/** Makes `derive` run once for all the claims that are checked against the same sentences. */
export function oncePerEvidence<Derived>(derive: (evidence: Evidence) => Derived): (evidence: Evidence) => Derived {
  const known = new WeakMap<Evidence, Derived>();
  return (evidence) => {
    const derived = known.get(evidence) ?? derive(evidence);
    known.set(evidence, derived);
    return derived;
  };
}

function post(postings: Map<string, Candidate[]>, keys: Set<string>, candidate: Candidate): void {
  for (const key of keys) {
    const holders = postings.get(key) ?? [];
    postings.set(key, holders);
    holders.push(candidate);
  }
}

export function holds({ wording, context }: Candidate, word: Word): boolean {
  return isIn(word, wording.forms) || isIn(word, context.forms);
}

export function states({ wording, context }: Candidate, value: Value): boolean {
  const isSame = (other: Value) => isSameValue(value, other);
  return wording.values.some(isSame) || context.values.some(isSame);
}
