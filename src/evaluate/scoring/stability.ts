import { wordsOf } from "../../text/terms.ts";
import { meanOfMeasured } from "../metrics.ts";

/** Over each pair of answers, the mean share of their words that only one has. Null for a single answer. */
export function stabilityVariance(answers: string[]): number | null {
  const sets = answers.map((answer) => new Set(wordsOf(answer)));
  const distance = (a: Set<string>, b: Set<string>) => a.symmetricDifference(b).size / (a.union(b).size || 1);
  return meanOfMeasured(sets.flatMap((one, at) => sets.slice(0, at).map((other) => distance(one, other))));
}
