import { isAbout } from "../../entities/mention.ts";
import type { Entity } from "../../entities/resolve/entity-view.ts";
import { stopWordsOf } from "../../text/languages.ts";
import { stemFor } from "../../text/stem.ts";
import { wordsOf } from "../../text/terms.ts";
import type { TextRanking } from "../rank-by-text.ts";

/** Past this many passages a name is a hub that leads only to the sources that are about it. */
const MOST_HOLDERS = 1500;

/** An entity under one spelling, and how far that spelling tells passages apart. */
export interface Name {
  entity: Entity;
  terms: string[];
  /** The slots that mention the entity or hold all of the terms; only the former for a hub. */
  slots: number[];
  /** The slots of the sources that are about it. */
  about: number[];
  isHub: boolean;
  /** Falls with the logarithm of the slots: each is a rival for being the one meant, however large the rest. */
  rarity: number;
  /** The share of the slots in which it is written as a name: low for "Film", high for "Lisbon". */
  properness: number;
}

export function slotsAbout({ slots }: Entity): number[] {
  const about: number[] = [];
  for (const [slot, role] of slots) if (isAbout(role)) about.push(slot);
  return about;
}

/** Looks names up once a search. */
export class Names {
  readonly #ranking: TextRanking;
  readonly #known = new Map<string, Name>();
  readonly #terms = new Map<string, string[]>();

  constructor(ranking: TextRanking) {
    this.#ranking = ranking;
  }

  /** `isExact` where the words mean nothing apart from the name, as with "#12" or a link that says "here". */
  of(entity: Entity, label: string, language: string, isExact = false): Name {
    const terms = this.termsOf(label, language);
    const key = `${isExact} ${entity.id} ${terms.join(" ")}`;
    const known = this.#known.get(key);
    if (known) return known;
    const holders = isExact ? [] : this.#ranking.scope.keywords.holding(terms, MOST_HOLDERS);
    const slots = [...new Set([...entity.slots.keys(), ...(holders ?? [])])];
    const count = Math.max(slots.length, holders ? 0 : MOST_HOLDERS);
    const rarity = Math.log((2 * MOST_HOLDERS) / Math.min(count, MOST_HOLDERS));
    const about = slotsAbout(entity);
    const name = {
      entity,
      terms,
      slots,
      about,
      isHub: count >= MOST_HOLDERS,
      rarity,
      properness: entity.slots.size / count,
    };
    this.#known.set(key, name);
    return name;
  }

  /** Without stop words and initials, which other spellings leave out. */
  termsOf(label: string, language: string): string[] {
    let terms = this.#terms.get(language + label);
    if (!terms) {
      const words = wordsOf(label).filter((word) => !stopWordsOf(language).has(word) && !/^[a-z]$/.test(word));
      terms = [...new Set(words.map(stemFor(language)))];
      this.#terms.set(language + label, terms);
    }
    return terms;
  }

  /** The share of the terms that the others hold, with rare ones counting for more. */
  shareHeld(terms: string[], others: string[]): number {
    let [held, total] = [0, 0];
    for (const term of terms) {
      const rarity = this.#ranking.scope.keywords.rarityOf(term);
      total += rarity;
      if (others.includes(term)) held += rarity;
    }
    return total && held / total;
  }

  /** The terms of each name that the slot's source is about. */
  subjectsOf(slot: number): string[][] {
    const { subjects = [], language = "" } = this.#ranking.index.chunks[slot] ?? {};
    return subjects.map((label) => this.termsOf(label, language));
  }
}
