import type { Store } from "../../store/store.ts";
import { byContent } from "../top.ts";
import { additionFeatures, linkFeatures, openingFeatures } from "./features.ts";
import { linksFrom, mostUseful, PER_NAME } from "./follow-links.ts";
import { type Progress, progressOf } from "./progress.ts";
import type { Question } from "./question.ts";
import type { Chain, FeatureGroup, Link, Step, Target } from "./step.ts";
import { Targets } from "./targets.ts";
import fitted from "./weights.json" with { type: "json" };

const LONGEST_CHAIN = 4;
const BEAM = 8;
const OPENINGS = 40;
/** Passages that may join a chain with no link: the best openings, and the best for the words still missing. */
const UNLINKED = { openings: 12, missing: 5, sameSource: 3 };
/** Of a passage's links, those that scored best are tried again for longer chains. */
const KEPT_LINKS = 40;
/** Chains kept of each length. */
const KEPT_CHAINS = 120;

/** In the order of the features. */
export type ChainWeights = Record<FeatureGroup, number[]>;

export const CHAIN_WEIGHTS: ChainWeights = {
  opening: Object.values(fitted.opening),
  addition: Object.values(fitted.addition),
  link: Object.values(fitted.link),
};

export interface Chains {
  /** Best first. */
  chains: Chain[];
  /** By slot, for the passages that were tried. */
  cosines: Map<number, number>;
  passagesEvaluated: number;
  chainsScored: number;
  hubsThrottled: number;
}

interface Option {
  progress: Progress;
  target: Target;
  link?: Link;
}

/** A beam search. Each hop reads the passages that it leaves from in one query. */
export async function findChains(store: Store, question: Question, weights = CHAIN_WEIGHTS): Promise<Chains> {
  const { ranking } = question;
  const targets = new Targets(store, question);
  const links = new Map<Target, Link[]>();
  const hubs = new Set<string>();

  const empty = progressOf(question, { steps: [], score: 0 });
  const named = question.asked.flatMap((name) => (name.isInner ? [] : mostUseful(empty, name.about, PER_NAME.about)));
  const ranked = ranking.ranked.slice(0, OPENINGS).map(({ slot }) => slot);
  const openings = [...new Set([...ranked, ...named])].map((slot) => targets.at(slot));
  await targets.measure(openings);
  let level = openings
    .map((target): Chain => {
      const features = { opening: Object.values(openingFeatures(question, target)) };
      return { steps: [{ target, link: undefined, features }], score: scoreOf(features.opening, weights.opening) };
    })
    .sort(byScore);
  const unlinked = [...level.slice(0, UNLINKED.openings).map((chain) => lastOf(chain).slot), ...named];
  const chains = [...level];
  let chainsScored = level.length;

  function optionsFor(progress: Progress): Option[] {
    const held = progress.chain.steps.map(({ target }) => target);
    const free = new Set([
      ...unlinked,
      ...mostUseful(progress, ranking.matching, UNLINKED.missing),
      ...held.flatMap(({ sourceId }) => mostUseful(progress, ranking.index.slotsOf(sourceId), UNLINKED.sameSource)),
    ]);
    const options: Option[] = [...free].map((slot) => ({ progress, target: targets.at(slot) }));
    for (const from of held) {
      if (!links.has(from)) links.set(from, linksFrom(from, progress, targets, hubs));
      for (const link of links.get(from) ?? []) {
        if (held.every(({ sourceId }) => sourceId !== link.to.sourceId))
          options.push({ progress, target: link.to, link });
      }
    }
    // A copy of a passage adds nothing.
    return options.filter(({ target }) => held.every(({ passageHash }) => passageHash !== target.passageHash));
  }

  for (let length = 1; length < LONGEST_CHAIN; length++) {
    const beam = level.slice(0, BEAM);
    await ranking.read(beam.map((chain) => lastOf(chain).slot));
    const options = beam.flatMap((chain) => optionsFor(progressOf(question, chain)));
    await targets.measure(options.map(({ target }) => target));
    const extended = options
      .map(({ progress, target, link }): Chain => {
        const { steps, score } = progress.chain;
        const addition = Object.values(additionFeatures(progress, target));
        const features = { addition, link: link ? Object.values(linkFeatures(progress, link)) : [] };
        const gain = scoreOf(addition, weights.addition) + scoreOf(features.link, weights.link);
        return { steps: [...steps, { target, link, features }], score: score + gain };
      })
      .sort(byScore);

    const used = new Set(extended.flatMap(({ steps }) => steps.at(-1)?.link ?? []));
    for (const [from, best] of Map.groupBy(used, (link) => link.from)) links.set(from, best.slice(0, KEPT_LINKS));
    chainsScored += extended.length;
    level = distinct(extended, KEPT_CHAINS);
    chains.push(...level);
  }
  const { cosines, size: passagesEvaluated } = targets;
  return { chains: chains.sort(byScore), cosines, passagesEvaluated, chainsScored, hubsThrottled: hubs.size };
}

/** The same passages in another order, or by another link, are one chain. */
function distinct(chains: Chain[], limit: number): Chain[] {
  const first = new Map<string, Chain>();
  for (const chain of chains) {
    const key = chain.steps
      .map(({ target }) => target.slot)
      .sort()
      .join();
    if (!first.has(key)) first.set(key, chain);
    if (first.size === limit) break;
  }
  return [...first.values()];
}

export function scoreOf(features: ArrayLike<number>, weights: number[]): number {
  let score = 0;
  for (let at = 0; at < features.length; at++) score += (features[at] ?? 0) * (weights[at] ?? 0);
  return score;
}

function lastOf({ steps }: Chain): Target {
  return (steps.at(-1) as Step).target;
}

function byScore(a: Chain, b: Chain): number {
  return b.score - a.score || byContent(lastOf(a), lastOf(b));
}
