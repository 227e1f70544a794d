import { MENTION_ROLES, type MentionRole } from "../mention.ts";
import type { NameIndex } from "./name-index.ts";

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
  readonly #known = new Map<string, Entity | undefined>();

  constructor(index: NameIndex, allowed: Uint8Array) {
    this.#index = index;
    this.#allowed = allowed;
  }

  /** Undefined when no allowed slot has the key. */
  entityOf(key: string): Entity | undefined {
    if (this.#known.has(key)) return this.#known.get(key);
    const slots: Entity["slots"] = new Map();
    const postings = this.#index.postingsOf(key);
    for (let at = 0; at < postings.length; at += 2) {
      const slot = postings[at] ?? 0;
      if (this.#allowed[slot]) slots.set(slot, MENTION_ROLES[postings[at + 1] ?? 0] ?? "name");
    }
    const entity = slots.size > 0 ? { id: key, keys: [key], slots } : undefined;
    this.#known.set(key, entity);
    return entity;
  }
}
