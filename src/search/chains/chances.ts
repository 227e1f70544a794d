import type { Chain } from "./step.ts";

/** What the chains say together, each counting by the exponential of its score. */
export class Chances {
  readonly #chains: { chain: Chain; share: number }[];
  /** By slot: the chance that its source is needed, scaled down for the passages that are not that source's likeliest. */
  readonly bySlot = new Map<number, number>();

  /** Takes the chains best first. */
  constructor(chains: Chain[]) {
    const odds = chains.map(({ score }) => Math.exp(score - (chains[0]?.score ?? 0)));
    const total = odds.reduce((sum, one) => sum + one, 0);
    this.#chains = chains.map((chain, at) => ({ chain, share: (odds[at] ?? 0) / total }));

    const sources = new Map<string, { chance: number; slots: Map<number, number> }>();
    for (const { chain, share } of this.#chains) {
      for (const [sourceId, steps] of Map.groupBy(chain.steps, ({ target }) => target.sourceId)) {
        const source = sources.get(sourceId) ?? { chance: 0, slots: new Map() };
        sources.set(sourceId, source);
        source.chance += share;
        for (const { target } of steps) source.slots.set(target.slot, (source.slots.get(target.slot) ?? 0) + share);
      }
    }
    for (const { chance, slots } of sources.values()) {
      const likeliest = Math.max(...slots.values()) || 1;
      for (const [slot, own] of slots) this.bySlot.set(slot, (chance * own) / likeliest);
    }
  }

  of(holds: (chain: Chain) => boolean): number {
    return Math.min(
      1,
      this.#chains.reduce((sum, { chain, share }) => sum + (holds(chain) ? share : 0), 0),
    );
  }
}

export function sourcesIn({ steps }: Chain): number {
  return new Set(steps.map(({ target }) => target.sourceId)).size;
}
