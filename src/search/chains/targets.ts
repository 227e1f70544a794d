import type { Store } from "../../store/store.ts";
import type { Ranked } from "../rank-by-text.ts";
import { dot, vectorsAt } from "../vector-search.ts";
import type { Question } from "./question.ts";
import type { Target } from "./step.ts";

/** A long source holds most words of any question, so only the passages around one count as its context. */
const NEIGHBOURS = 2;
/** This far behind the reranker's best, a passage has no relevance left. */
const LOGIT_RANGE = 12;

/** Describes passages against the question, once a search. */
export class Targets {
  readonly #store: Store;
  readonly #question: Question;
  readonly #known = new Map<number, Target>();
  readonly #ranked: Map<number, Ranked>;
  readonly #measured = new Set<Target>();
  readonly #scale;

  constructor(store: Store, question: Question) {
    const { ranked, bm25 } = question.ranking;
    this.#store = store;
    this.#question = question;
    this.#ranked = new Map(ranked.map((one) => [one.slot, one]));
    const cosines = ranked.flatMap(({ cosine }) => cosine ?? []).sort((a, b) => b - a);
    const logits = ranked.flatMap(({ logit }) => logit ?? []);
    const [nearest = 0] = cosines;
    this.#scale = {
      bm25: Math.max(...ranked.map(({ slot }) => bm25[slot] ?? 0)) || 1,
      rarity: question.words.reduce((sum, word) => sum + word.rarity, 0) || 1,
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

  /** Gives each its vector and `nearness`, in one query. */
  async measure(targets: Target[]): Promise<void> {
    const { index, vectors } = this.#question.ranking;
    const fresh = [...new Set(targets)].filter((target) => !this.#measured.has(target));
    if (vectors.size === 0) return;
    const found = await vectorsAt(
      this.#store,
      index,
      fresh.map(({ slot }) => slot),
    );
    for (const target of fresh) {
      this.#measured.add(target);
      const asked = vectors.get(index.chunks[target.slot]?.embeddedBy ?? "")?.vector;
      target.vector = asked && found.get(target.slot);
      if (asked && target.vector)
        target.nearness = 1 + (dot(asked, target.vector) - this.#scale.nearest) / this.#scale.spread;
    }
  }

  #describe(slot: number): Target {
    const { ranking, words, contributions, names, asked, terms } = this.#question;
    const { sourceId = "", passageHash = "" } = ranking.index.chunks[slot] ?? {};
    const { bm25, rarity, bestLogit, worstLogit } = this.#scale;
    const siblings = ranking.index.slotsOf(sourceId);
    const [first = slot] = siblings;
    const around = siblings.slice(Math.max(0, slot - first - NEIGHBOURS), slot - first + NEIGHBOURS + 1);
    const own = contributions.map((bySlot) => bySlot[slot] ?? 0);
    const nearby = contributions.map((bySlot) => Math.max(...around.map((other) => bySlot[other] ?? 0)));
    const covered = (shares: number[]) =>
      words.reduce((sum, word, at) => sum + (shares[at] ? word.rarity : 0), 0) / rarity;
    const logit = this.#ranked.get(slot)?.logit ?? worstLogit;
    const roleOf = ({ entity }: (typeof asked)[number]) => entity.slots.get(slot);
    return {
      slot,
      sourceId,
      passageHash,
      contributions: own,
      keywords: (ranking.bm25[slot] ?? 0) / bm25,
      nearness: 0,
      relevance: Number.isFinite(logit) ? (logit - bestLogit) / LOGIT_RANGE : 0,
      coverage: covered(own),
      sourceCoverage: covered(nearby),
      sourceKeywords: nearby.reduce((sum, share) => sum + share, 0) / bm25,
      isOpening: slot === first,
      subjectAsked: Math.max(0, ...names.subjectsOf(slot).map((subject) => names.shareHeld(subject, terms))),
      about: asked.filter((name) => roleOf(name) === "subject" || roleOf(name) === "lead"),
      mentions: asked.filter((name) => roleOf(name) !== undefined),
    };
  }
}
