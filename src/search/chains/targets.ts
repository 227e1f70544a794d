import { isAbout } from "../../entities/mention.ts";
import type { Store } from "../../store/store.ts";
import { ENGLISH } from "../../text/languages.ts";
import { LOGITS_PER_POINT } from "../fuse.ts";
import type { Ranked } from "../rank-by-text.ts";
import { similarities } from "../vector-search.ts";
import type { Question } from "./question.ts";
import type { Target } from "./step.ts";

/** A long source holds most words of any question, so only the passages around one count as its context. */
const NEIGHBOURS = 2;
const END_WORDS = 2;

/** Describes passages against the question, once a search. */
export class Targets {
  /** By slot. */
  readonly cosines: Map<number, number>;
  readonly #store: Store;
  readonly #question: Question;
  readonly #known = new Map<number, Target>();
  readonly #ranked: Map<number, Ranked>;
  readonly #scale;

  constructor(store: Store, question: Question) {
    const { ranked, bm25 } = question.ranking;
    this.#store = store;
    this.#question = question;
    this.#ranked = new Map(ranked.map((one) => [one.slot, one]));
    this.cosines = new Map(ranked.flatMap(({ slot, cosine }) => (cosine === null ? [] : [[slot, cosine]])));
    const cosines = [...this.cosines.values()].sort((a, b) => b - a);
    const logits = ranked.flatMap(({ logit }) => logit ?? []);
    const [nearest = 0] = cosines;
    this.#scale = {
      bm25: Math.max(...ranked.map(({ slot }) => bm25[slot] ?? 0)) || 1,
      nearest,
      // Embedders differ in how widely their cosines spread.
      spread: Math.max(0.2, nearest - (cosines[Math.min(50, cosines.length - 1)] ?? 0)),
      bestLogit: Math.max(...logits),
      worstLogit: Math.min(...logits),
    };
  }

  get size(): number {
    return this.#known.size;
  }

  at(slot: number): Target {
    const target = this.#known.get(slot) ?? this.#describe(slot);
    this.#known.set(slot, target);
    return target;
  }

  /** Sets `nearness`, in one query for each embedder. */
  async measure(targets: Target[]): Promise<void> {
    const { index, scope, vectors } = this.#question.ranking;
    const { nearest, spread } = this.#scale;
    const slots = [...new Set(targets.map(({ slot }) => slot))];
    const also = slots.filter((slot) => !this.cosines.has(slot));
    for (const [model, vector] of vectors) {
      const query = { model, vector, allowed: scope.allowed, limit: 0, also };
      for (const [slot, cosine] of await similarities(this.#store, index, query)) this.cosines.set(slot, cosine);
    }
    for (const slot of slots) {
      const cosine = this.cosines.get(slot);
      if (cosine !== undefined) this.at(slot).nearness = 1 + (cosine - nearest) / spread;
    }
  }

  /** Where the reranker has no say, the score of keywords and vectors stands in for it. */
  #relevanceOf(slot: number): number {
    const { index, ranked } = this.#question.ranking;
    const { bestLogit, worstLogit } = this.#scale;
    const own = this.#ranked.get(slot);
    const logit = own?.logit ?? (index.chunks[slot]?.language === ENGLISH ? worstLogit : Number.NaN);
    if (Number.isFinite(logit)) return (logit - bestLogit) / LOGITS_PER_POINT;
    return Math.log(((own ?? ranked.at(-1))?.score ?? 1) / (ranked[0]?.score ?? 1));
  }

  #describe(slot: number): Target {
    const { ranking, words, contributions, names, asked, terms, rarity, types } = this.#question;
    const { sourceId = "", passageHash = "", subjects = [], subjectType } = ranking.index.chunks[slot] ?? {};
    const { bm25 } = this.#scale;
    const siblings = ranking.index.slotsOf(sourceId);
    const [first = slot] = siblings;
    const around = siblings.slice(Math.max(0, slot - first - NEIGHBOURS), slot - first + NEIGHBOURS + 1);
    const own = contributions.map((bySlot) => bySlot[slot] ?? 0);
    const nearby = contributions.map((bySlot) => Math.max(...around.map((other) => bySlot[other] ?? 0)));
    const covered = (shares: number[]) =>
      words.reduce((sum, word, at) => sum + (shares[at] ? word.rarity : 0), 0) / rarity;
    const roleOf = ({ entity }: (typeof asked)[number]) => entity.slots.get(slot);
    return {
      slot,
      sourceId,
      passageHash,
      contributions: own,
      keywords: (ranking.bm25[slot] ?? 0) / bm25,
      nearness: 0,
      relevance: this.#relevanceOf(slot),
      coverage: covered(own),
      sourceCoverage: covered(nearby),
      endCoverage: own.slice(-END_WORDS).filter(Boolean).length / END_WORDS,
      subject: subjects[0],
      askedType: types.find((type) => type === subjectType),
      isOpening: slot === first,
      subjectAsked: Math.max(0, ...names.subjectsOf(slot).map((subject) => names.shareHeld(subject, terms))),
      about: asked.filter((name) => isAbout(roleOf(name))),
      mentions: asked.filter((name) => roleOf(name) !== undefined),
    };
  }
}
