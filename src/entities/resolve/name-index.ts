import { MENTION_ROLES, type Mention } from "../mention.ts";

/** Which slots mention each key. A removed slot stays in the postings, and no scope allows it. */
export class NameIndex {
  /** By key: slot, role, slot, role, and so on. A role is a position in `MENTION_ROLES`. */
  readonly #postings = new Map<string, number[]>();

  /** Slots must be added in ascending order. */
  add(slot: number, mentions: Mention[]): void {
    for (const { key, role } of mentions) {
      const rank = MENTION_ROLES.indexOf(role);
      const postings = this.#postings.get(key);
      if (!postings) this.#postings.set(key, [slot, rank]);
      else if (postings.at(-2) !== slot) postings.push(slot, rank);
      else postings[postings.length - 1] = Math.min(rank, postings.at(-1) ?? rank);
    }
  }

  postingsOf(key: string): readonly number[] {
    return this.#postings.get(key) ?? [];
  }
}
