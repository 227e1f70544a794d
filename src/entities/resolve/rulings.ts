import type { Spelling } from "./postings.ts";

/** Two spellings that a model took for one thing. */
export interface Match {
  short: Spelling;
  full: Spelling;
  tier: "embedding" | "model";
  similarity: number;
}

export const DECISION_KINDS = ["merge", "split", "apart"] as const;

/** An admin's word on two keys. A split is about one key, which it names twice. Later decisions have higher ids. */
export interface Decision {
  id: number;
  kind: (typeof DECISION_KINDS)[number];
  firstKey: string;
  secondKey: string;
}

/** What models and admins have said of a graph's names, by key. */
export class Rulings {
  readonly #matches: Map<string, Match[]>;
  readonly #decisions: Map<string, Decision[]>;

  constructor(matches: Match[] = [], decisions: Decision[] = []) {
    this.#matches = byKeys(matches, ({ short, full }) => [short.key, full.key]);
    this.#decisions = byKeys(decisions, ({ firstKey, secondKey }) => [firstKey, secondKey]);
  }

  matchesOf(key: string): Match[] {
    return this.#matches.get(key) ?? [];
  }

  decisionsOf(key: string): Decision[] {
    return this.#decisions.get(key) ?? [];
  }

  /** Whether the key was split off, after the decision with this id if one is given. */
  isSplit(key: string, after = 0): boolean {
    return this.decisionsOf(key).some(({ kind, id }) => kind === "split" && id > after);
  }

  areApart(key: string, other: string): boolean {
    return this.decisionsOf(key).some(
      ({ kind, firstKey, secondKey }) => kind === "apart" && (firstKey === other || secondKey === other),
    );
  }
}

function byKeys<Item>(items: Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const found = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) found.getOrInsert(key, []).push(item);
  }
  return found;
}
