import type { Store } from "../../store/store.ts";
import { extensionFeatures, openingFeatures, type Progress, progressOf } from "./features.ts";
import { linksFrom, mostUseful, PER_NAME } from "./follow-links.ts";
import type { Question } from "./question.ts";
import type { Chain, Link, Step, Target } from "./step.ts";
import { Targets } from "./targets.ts";

const LONGEST_CHAIN = 4;
const BEAM = Number(process.env.BEAM ?? 8);
const OPENINGS = 40;
/** Passages that may join a chain with no link: the best openings, and the best for the words still missing. */
const UNLINKED = { openings: 12, missing: 5, sameSource: 3 };
/** Of a passage's links, those that scored best are tried again for longer chains. */
const KEPT_LINKS = 40;
/** Chains kept of each length. */
const KEPT_CHAINS = 120;

/** In the order of the features. */
export interface ChainWeights {
  opening: number[];
  extension: number[];
}

export interface Chains {
  /** Best first. */
  chains: Chain[];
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
export async function findChains(store: Store, question: Question, weights: ChainWeights): Promise<Chains> {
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
      const features = Object.values(openingFeatures(target));
      return { steps: [{ target, link: undefined, features }], score: scoreOf(features, weights.opening) };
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
    for (const { slot } of held) free.delete(slot);
    const options: Option[] = [...free].map((slot) => ({ progress, target: targets.at(slot) }));
    for (const from of held) {
      if (!links.has(from)) links.set(from, linksFrom(from, progress, targets, hubs));
      for (const link of links.get(from) ?? []) {
        if (held.every(({ sourceId }) => sourceId !== link.to.sourceId))
          options.push({ progress, target: link.to, link });
      }
    }
    return options;
  }

  for (let length = 1; length < LONGEST_CHAIN; length++) {
    const beam = level.slice(0, BEAM);
    await ranking.read(beam.map((chain) => lastOf(chain).slot));
    const options = beam.flatMap((chain) => optionsFor(progressOf(question, chain)));
    await targets.measure(options.map(({ target }) => target));
    const extended = options
      .map(({ progress, target, link }): Chain => {
        const { steps, score } = progress.chain;
        const features = Object.values(extensionFeatures(progress, target, link));
        return { steps: [...steps, { target, link, features }], score: score + scoreOf(features, weights.extension) };
      })
      .sort(byScore);

    const used = new Set(extended.flatMap(({ steps }) => steps.at(-1)?.link ?? []));
    for (const [from, best] of Map.groupBy(used, (link) => link.from)) links.set(from, best.slice(0, KEPT_LINKS));
    chainsScored += extended.length;
    level = distinct(extended, KEPT_CHAINS);
    chains.push(...level);
  }
  return { chains: chains.sort(byScore), passagesEvaluated: targets.size, chainsScored, hubsThrottled: hubs.size };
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

function scoreOf(features: number[], weights: number[]): number {
  let score = 0;
  for (let at = 0; at < features.length; at++) score += (features[at] ?? 0) * (weights[at] ?? 0);
  return score;
}

function lastOf({ steps }: Chain): Target {
  return (steps.at(-1) as Step).target;
}

function byScore(a: Chain, b: Chain): number {
  if (a.score !== b.score) return b.score - a.score;
  const [first, second] = [lastOf(a).passageHash, lastOf(b).passageHash];
  return first < second ? -1 : Number(first > second);
}
