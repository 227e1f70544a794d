import type { Inference } from "../models/local/types.ts";
import type { Suspicion } from "./finding.ts";

const NEGATOR =
  /\b(?:cannot|can['’]t|won['’]t)\b|n['’]t\b|\b(?:not|never) (?!only|just)|\bno (?=\p{L})(?!more|less|fewer|later|matter)|\bwithout\b/giu;
const AFFIRMED: Record<string, string> = { cannot: "can", "can't": "can", "won't": "will", without: "with" };
const MOST_TRIED = 2;
const MOST_QUOTED_WORDS = 8;

/**
 * A negation is wrong if the claim follows better without it, and is missing if the claim follows better from evidence
 * without it. Comparing the two cancels most of the entailment model's noise.
 */
export function suspectNegation({ premise, hypothesis }: Inference): Suspicion[] {
  const [own, theirs] = [[...hypothesis.matchAll(NEGATOR)], [...premise.matchAll(NEGATOR)]];
  const added = own.slice(0, MOST_TRIED).map((match): Suspicion => {
    const [clause = ""] = hypothesis.slice(match.index).split(/[,;:.!?](?:\s|$)/, 1);
    const words = clause.split(/\s+/, MOST_QUOTED_WORDS).join(" ");
    const mended =
      hypothesis.slice(0, match.index) + affirmed(match[0]) + hypothesis.slice(match.index + match[0].length);
    const before = /\p{L}*$/u.exec(hypothesis.slice(Math.max(0, match.index - 12), match.index));
    const reason = `It says "${before}${words}", and the source says the opposite.`;
    return {
      finding: { kind: "addedNegation", label: "contradicted", reason },
      mended: { premise, hypothesis: mended },
    };
  });
  if (theirs.length <= own.length) return added;
  const finding = {
    kind: "lostNegation",
    label: "contradicted",
    reason: "It affirms what the source denies.",
  } as const;
  return [...added, { finding, mended: { premise: premise.replace(NEGATOR, affirmed), hypothesis } }];
}

function affirmed(negator: string): string {
  return AFFIRMED[negator.toLowerCase().replace("’", "'")] ?? "";
}
