import { sha256 } from "../../text/hash.ts";
import { meanOfMeasured, sum } from "../metrics.ts";
import { expectsAbstention, type SuiteCase } from "../suite.ts";
import type { Baseline, BaselineCase, Measures } from "./shapes.ts";

const HASH_LENGTH = 16;

const hashOf = (value: unknown) => sha256(JSON.stringify(value)).slice(0, HASH_LENGTH);
const unordered = (list: unknown[] = []) => list.map((item) => JSON.stringify(item)).sort();

/** A case is what it asks and what it expects, whatever its id, its kind or its place in the suite. */
export function identityOf(one: SuiteCase): Pick<BaselineCase, "asks" | "expects"> {
  const lists = [one.gold, one.expectedSourcePrefixes, one.requiredValues, one.expectedPoints].map(unordered);
  const allowed = one.allowedSources && unordered(one.allowedSources);
  return {
    asks: hashOf([...(one.earlierQuestions ?? []), one.question]),
    expects: hashOf([lists, allowed, one.minSources ?? 0, expectsAbstention(one)]),
  };
}

export const keyOf = ({ asks, expects }: Pick<BaselineCase, "asks" | "expects">) => `${asks} ${expects}`;

/** `same` asks and expects what the case does. `edited` only asks the same. */
export type Matcher = (one: SuiteCase) => { same?: BaselineCase; edited?: BaselineCase };

export function matcherOf(baseline: Baseline | undefined): Matcher {
  const byKey = new Map(baseline?.cases.map((one) => [keyOf(one), one]));
  const byQuestion = new Map(baseline?.cases.map((one) => [one.asks, one]));
  return (one) => {
    const identity = identityOf(one);
    const same = byKey.get(keyOf(identity));
    return same ? { same } : { edited: byQuestion.get(identity.asks) };
  };
}

/** The cases and sources of the newest, which comes first, with each case's mean over the runs that had it. */
export function meanBaseline(baselines: Baseline[]): Baseline {
  const byKey = Map.groupBy(
    baselines.flatMap(({ cases }) => cases),
    keyOf,
  );
  const cases = (baselines[0]?.cases ?? []).map((one) => ({
    ...one,
    measures: meanMeasures((byKey.get(keyOf(one)) ?? []).map(({ measures }) => measures)),
  }));
  return { format: 1, cases };
}

export function meanMeasures(all: Measures[]): Measures {
  const meanOf = (name: keyof Measures) => meanOfMeasured(all.map((one) => one[name]));
  return {
    successRate: meanOf("successRate"),
    citationIntegrity: meanOf("citationIntegrity"),
    recallAtK: meanOf("recallAtK"),
    ndcgAt10: meanOf("ndcgAt10"),
    groundedClaimRate: meanOf("groundedClaimRate"),
    citationCoverageRate: meanOf("citationCoverageRate"),
    expectedFactsRate: meanOf("expectedFactsRate"),
    expectedPointsRate: meanOf("expectedPointsRate"),
    costUsd: meanOf("costUsd"),
  };
}

/** Null if any case used a model without a price. */
export function totalCost(all: Measures[]): number | null {
  const costs = all.flatMap(({ costUsd }) => costUsd ?? []);
  return costs.length === all.length ? sum(costs) : null;
}

export function costPerSuccess(all: Measures[]): number | null {
  const [cost, successes] = [totalCost(all), sum(all.map(({ successRate }) => successRate ?? 0))];
  return cost !== null && successes > 0 ? cost / successes : null;
}
