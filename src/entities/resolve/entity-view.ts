import { isLocation } from "../extract/link-targets.ts";
import { isAddress } from "../extract/stated-aliases.ts";
import { MENTION_ROLES, type MentionRole } from "../mention.ts";
import { type Group, groupKeys, type Link, type Traits } from "./group-keys.ts";
import type { NameIndex } from "./name-index.ts";
import { labelIn, roleIn, type Spelling, spellingCode, spellingIn, typeIn } from "./postings.ts";

export interface Entity {
  /** One of its keys, the same whichever key it was reached by. */
  id: string;
  keys: string[];
  /** The slots that mention it, each with its closest role there. */
  slots: Map<number, MentionRole>;
}

/** The entities of one reader. Names are resolved among the allowed slots alone, so a hidden source joins nothing. */
export class EntityView {
  readonly #index: NameIndex;
  readonly #allowed: Uint8Array;
  readonly #groups = new Map<string, Group>();
  readonly #pageCounts = new Map<string, number>();
  readonly #entities = new Map<Group, Entity | undefined>();

  constructor(index: NameIndex, allowed: Uint8Array) {
    this.#index = index;
    this.#allowed = allowed;
  }

  /** Undefined when no allowed slot has the key. */
  entityOf(key: string): Entity | undefined {
    if (this.#index.postingsOf(key).length === 0 && this.#index.aliasesOf(key).length === 0) return undefined;
    const group = this.groupOf(key);
    if (!this.#entities.has(group)) {
      const keys = group.keys.toSorted();
      const slots = this.slotsOf(keys);
      this.#entities.set(group, slots.size > 0 ? { id: keys[0] ?? key, keys, slots } : undefined);
    }
    return this.#entities.get(group);
  }

  /** The keys that are one thing with this key, and how they were joined. */
  groupOf(key: string): Group {
    const known = this.#groups.get(key);
    if (known) return known;
    const reached = new Set([key]);
    const links: Link[] = [];
    for (const next of reached) {
      for (const link of this.#linksOf(next)) {
        reached.add(link.short).add(link.full);
        if (link.short === next) links.push(link);
      }
    }
    const { rulings } = this.#index;
    if (links.length === 0) this.#groups.set(key, { keys: [key], joins: [] });
    else {
      const groups = groupKeys([...reached], links, {
        traitsOf: (one) => this.#traitsOf(one),
        rulesOut: ({ short, full }) => rulings.isSplit(short) || rulings.isSplit(full) || rulings.areApart(short, full),
      });
      for (const [one, group] of groups) this.#groups.set(one, group);
    }
    return this.groupOf(key);
  }

  /** Whether an allowed slot has the key, as a name or as an alias. */
  hasKey(key: string): boolean {
    return this.#mentions(key, () => true) || this.#index.aliasesOf(key).some(({ slots }) => this.#allowsAny(slots));
  }

  hasSpelling(spelling: Spelling): boolean {
    return this.#writes({ key: spelling.key, spelling: spellingCode(spelling) });
  }

  /** In how many ways the key is written. The words of a link are not a spelling of its target. */
  countLabels(key: string): number {
    const labels = new Set<number>();
    this.#mentions(key, (packed) => {
      if (roleIn(packed) !== "link") labels.add(labelIn(packed));
      return false;
    });
    return labels.size;
  }

  /** Those that rest on allowed slots, with the key on either side. */
  *#linksOf(key: string): Generator<Link> {
    const { codeNames, rulings } = this.#index;
    for (const { alias, owner, slots } of this.#index.aliasesOf(key)) {
      // A link to one page called "Overview" must not lead to the others.
      if (isLocation(alias) && this.#countPages(owner) > 1) continue;
      if (this.#allowsAny(slots)) yield { short: alias, full: owner, tier: "alias" };
    }
    for (const [short, full] of codeNames.matchesOf(key)) {
      if (this.#writes(short) && this.#writes(full)) yield { short: short.key, full: full.key, tier: "abbreviation" };
    }
    for (const { short, full, ...match } of rulings.matchesOf(key)) {
      if (this.hasSpelling(short) && this.hasSpelling(full)) yield { ...match, short: short.key, full: full.key };
    }
    for (const { id, kind, firstKey, secondKey } of rulings.decisionsOf(key)) {
      const stands = (one: string) => this.hasKey(one) && !rulings.isSplit(one, id);
      if (kind === "merge" && stands(firstKey) && stands(secondKey))
        yield { short: firstKey, full: secondKey, tier: "admin" };
    }
  }

  #countPages(title: string): number {
    const count =
      this.#pageCounts.get(title) ??
      this.#index.aliasesOf(title).filter(({ alias, slots }) => isLocation(alias) && this.#allowsAny(slots)).length;
    this.#pageCounts.set(title, count);
    return count;
  }

  #traitsOf(key: string): Traits {
    const traits: Traits = this.#index.rulings
      .decisionsOf(key)
      .filter(({ kind }) => kind === "apart")
      .map(({ id }) => [`apart ${id}`, key]);
    if (isAddress({ key })) return [...traits, ["address", key]];
    if (!/\d/.test(key)) return traits;
    // `payments-v1` and `payments-v2` are two of a series, and so are any two tickets or pull requests.
    traits.push([`series ${key.replace(/\d[\d.]*/g, "0")}`, key]);
    const number = /^\p{L}+(\d+)$/u.exec(key)?.[1];
    if (number && this.#mentions(key, (packed) => typeIn(packed) === "Ticket")) traits.push(["ticket", key]);
    if (number && this.#mentions(key, (packed) => typeIn(packed) === "PR")) traits.push(["pull request", number]);
    return traits;
  }

  slotsOf(keys: string[]): Entity["slots"] {
    const slots: Entity["slots"] = new Map();
    for (const key of keys) {
      const postings = this.#index.postingsOf(key);
      for (let at = 0; at < postings.length; at += 2) {
        const slot = postings[at] ?? 0;
        if (!this.#allowed[slot]) continue;
        const [role, known] = [roleIn(postings[at + 1] ?? 0), slots.get(slot)];
        if (!known || MENTION_ROLES.indexOf(role) < MENTION_ROLES.indexOf(known)) slots.set(slot, role);
      }
    }
    return slots;
  }

  #writes({ key, spelling }: { key: string; spelling: number }): boolean {
    return this.#mentions(key, (packed) => spellingIn(packed) === spelling);
  }

  #mentions(key: string, isWanted: (packed: number) => boolean): boolean {
    const postings = this.#index.postingsOf(key);
    for (let at = 0; at < postings.length; at += 2) {
      if (this.#allowed[postings[at] ?? 0] && isWanted(postings[at + 1] ?? 0)) return true;
    }
    return false;
  }

  #allowsAny(slots: number[]): boolean {
    return slots.some((slot) => this.#allowed[slot]);
  }
}
