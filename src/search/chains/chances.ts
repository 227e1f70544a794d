import type { Chain } from "./step.ts";

/** Spreads the small chances, which decide the lower ranks, over a range like that of the text scores. */
const ROOT = 1 / 4;

/** The chance that a source needs to be on the path. One that no link or name ties to the rest is seldom right. */
const WORTH_SHOWING = { tied: 0.25, loose: 0.75 };

/** What the chains say together, each counting by the exponential of its score. */
export class Chances {
  /** By source: the chance that the question needs it. */
  readonly #sources = new Map<string, { chance: number; slots: Map<number, number> }>();
  readonly #chains: { chain: Chain; share: number }[];
  /** By slot: from the chance that its source is needed, and less for passages that are not their source's likeliest. */
  readonly graphScores = new Map<number, number>();

  /** Takes the chains best first. */
  constructor(chains: Chain[]) {
    const odds = chains.map(({ score }) => Math.exp(score - (chains[0]?.score ?? 0)));
    const total = odds.reduce((sum, one) => sum + one, 0);
    this.#chains = chains.map((chain, at) => ({ chain, share: (odds[at] ?? 0) / total }));

    const sources = this.#sources;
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
      for (const [slot, own] of slots) this.graphScores.set(slot, Math.min(1, (chance * own) / likeliest) ** ROOT);
    }
  }

  get ofSeveralSources(): number {
    return this.of((chain) => sourcesIn(chain).size > 1);
  }

  /** Where nothing matches the question, many sources share the chance, and none is likely. */
  get ofLikeliestSource(): number {
    return Math.max(0, ...[...this.#sources.values()].map(({ chance }) => chance));
  }

  /** The one to show and answer from. The likeliest would stop short wherever the next step has several candidates. */
  bestAmong(chains: Chain[]): Chain | undefined {
    const worth = (chain: Chain) => {
      const ends = chain.steps.flatMap(({ target, link }) =>
        link ? [link.from, target] : target.about.some(({ isInner }) => !isInner) ? target : [],
      );
      if (sourcesIn(chain).size === 1) ends.push(...chain.steps.map(({ target }) => target));
      const gains = [...sourcesIn(chain)].map((id) => {
        const isTied = ends.some(({ sourceId }) => sourceId === id);
        return (this.#sources.get(id)?.chance ?? 0) - (isTied ? WORTH_SHOWING.tied : WORTH_SHOWING.loose);
      });
      return gains.reduce((sum, gain) => sum + gain, chain.score / 50);
    };
    const worths = chains.map(worth);
    return chains[worths.indexOf(Math.max(...worths))];
  }

  of(holds: (chain: Chain) => boolean): number {
    return Math.min(
      1,
      this.#chains.reduce((sum, { chain, share }) => sum + (holds(chain) ? share : 0), 0),
    );
  }
}

function sourcesIn({ steps }: Chain): Set<string> {
  return new Set(steps.map(({ target }) => target.sourceId));
}
