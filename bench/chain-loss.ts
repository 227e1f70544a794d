import { sum } from "../src/evaluate/metrics.ts";
import { CHAIN_WEIGHTS, type ChainWeights, scoreOf } from "../src/search/chains/find-chains.ts";
import type { Chain, FeatureGroup, Step } from "../src/search/chains/step.ts";
import { descend, newParameter } from "./adam.ts";

const GROUPS: FeatureGroup[] = ["opening", "addition", "link"];
const EPOCHS = 14;
const BATCH = 16;
const LEARNING_RATE = 0.08;
const RIDGE = 0.5;
/** Keep the loss finite where a chance is 0 or 1. */
const FLOOR = { gold: 0.002, other: 0.02 };
/** The weight of ranking right chains first among those of one length, which is what keeps them in the beam. */
const BEAM_WEIGHT = 0.5;

/** The chains that one search found. */
export interface Example {
  /** The features of all groups, one after another. */
  steps: Float32Array[];
  chains: { steps: number[]; sources: number[] }[];
  /** By source. */
  isGold: boolean[];
  /** How many sources the question needs. */
  needed: number;
  weight: number;
}

export function exampleOf(
  chains: Chain[],
  gold: Set<string>,
  { needed, weight }: Pick<Example, "needed" | "weight">,
): Example {
  const steps = new Map<Step, number>();
  const sources = new Map<string, number>();
  const numberIn = <Key>(known: Map<Key, number>, key: Key) => known.get(key) ?? known.set(key, known.size).size - 1;
  const numbered = chains.map((chain) => ({
    steps: chain.steps.map((step) => numberIn(steps, step)),
    sources: [...new Set(chain.steps.map(({ target }) => numberIn(sources, target.sourceId)))],
  }));
  return {
    steps: [...steps.keys()].map(({ features }) =>
      Float32Array.from(GROUPS.flatMap((group) => CHAIN_WEIGHTS[group].map((_, at) => features[group]?.[at] ?? 0))),
    ),
    chains: numbered,
    isGold: [...sources.keys()].map((sourceId) => gold.has(sourceId)),
    needed,
    weight,
  };
}

/** By step: the slope of the log loss on each source's chance of being in the chain. */
function slopesOf({ steps, chains, isGold, needed }: Example, weights: number[]): number[] {
  const stepScores = steps.map((features) => scoreOf(features, weights));
  const scores = chains.map((chain) => sum(chain.steps.map((step) => stepScores[step] ?? 0)));
  const best = Math.max(...scores);
  const total = sum(scores.map((score) => Math.exp(score - best)));
  const shared = chains.map((chain, at) => ({
    steps: chain.steps,
    sources: chain.sources,
    share: Math.exp((scores[at] ?? 0) - best) / total,
    isRight: chain.sources.every((source) => isGold[source]),
  }));

  const chances = isGold.map(() => 0);
  for (const { sources, share } of shared)
    for (const source of sources) chances[source] = (chances[source] ?? 0) + share;
  const pulls = chances.map((chance, source) =>
    isGold[source] ? -1 / (chance + FLOOR.gold) : 1 / (1 + FLOOR.other - chance),
  );
  const meanPull = sum(pulls.map((pull, source) => pull * (chances[source] ?? 0)));

  const slopes = steps.map(() => 0);
  for (const [length, level] of Map.groupBy(shared, (chain) => chain.steps.length)) {
    const all = sum(level.map(({ share }) => share));
    const right = length <= needed ? sum(level.map(({ share, isRight }) => (isRight ? share : 0))) : 0;
    for (const chain of level) {
      const inBeam = right > 0 ? BEAM_WEIGHT * (1 / all - Number(chain.isRight) / right) : 0;
      const slope = chain.share * (sum(chain.sources.map((source) => pulls[source] ?? 0)) - meanPull + inBeam);
      for (const step of chain.steps) slopes[step] = (slopes[step] ?? 0) + slope;
    }
  }
  return slopes;
}

/** From zero, so that nothing of other examples carries over. */
export function fitChainWeights(examples: Example[]): ChainWeights {
  const parameters = GROUPS.flatMap((group) => CHAIN_WEIGHTS[group]).map(() => newParameter());
  const batches = Math.ceil(examples.length / BATCH);
  for (let step = 0; step < EPOCHS * batches; step++) {
    const weights = parameters.map(({ value }) => value);
    const gradients = weights.map((weight) => (RIDGE * weight) / batches);
    // Every nth example, so that each batch has some of each set.
    for (const example of examples.filter((_, at) => at % batches === step % batches)) {
      const slopes = slopesOf(example, weights);
      for (const [at, features] of example.steps.entries()) {
        const slope = example.weight * (slopes[at] ?? 0);
        if (Math.abs(slope) < 1e-5) continue;
        for (let at = 0; at < features.length; at++) gradients[at] = (gradients[at] ?? 0) + slope * (features[at] ?? 0);
      }
    }
    for (const [at, parameter] of parameters.entries()) parameter.gradient = gradients[at] ?? 0;
    descend(parameters, LEARNING_RATE * (1 - step / (EPOCHS * batches)));
  }
  const fitted = parameters.map(({ value }) => Number(value.toFixed(2)));
  const next = (group: FeatureGroup) => fitted.splice(0, CHAIN_WEIGHTS[group].length);
  return { opening: next("opening"), addition: next("addition"), link: next("link") };
}
