import type { Entailment } from "../models/local/types.ts";
import { chanceOf, type Features } from "../text/linear-model.ts";
import { addsNegator, chancesOf, claimFeatures, novelWords, strayWords } from "./claim-features.ts";
import fitted from "./claim-weights.json" with { type: "json" };
import type { Candidate, Evidence } from "./evidence.ts";
import type { Examination } from "./examine-claim.ts";
import { type Finding, type FindingKind, isCopied } from "./finding.ts";
import type { ClaimLabel, TrustLevel } from "./shapes.ts";
import { knowsNegatorsOf } from "./vocabulary.ts";

export interface Verdict {
  label: ClaimLabel;
  reason: string;
  evidence: Candidate[];
}

export type Length = "brief" | "long";

/**
 * One false alarm costs an answer its badge, so each of many claims gets more benefit of the doubt than each of a few.
 * `bench/fit-claims.ts` prints what other values of `chance` would give.
 */
export const DOUBTED_FROM = {
  brief: { chance: 0.45, contradiction: 0.4, negationGain: 1 },
  long: { chance: 0.23, contradiction: 0.9, negationGain: 3 },
};
/** A long answer sums up and counts, and so has these without being wrong. */
const WEAK = new Set<FindingKind>(["missingCount", "strayValue", "strayName"]);
const MOST_BRIEF_CLAIMS = 3;
const LEAST_GAIN = 1;
const SURE = 0.9;
const MOST_NAMED_WORDS = 4;

/** The weights of a brief answer were fitted on prose. */
export function lengthOf(evidence: Evidence, claimCount: number): Length {
  return claimCount <= MOST_BRIEF_CLAIMS && !evidence.isStructured ? "brief" : "long";
}

export function verdictOn(
  examination: Examination,
  length: Length,
  weights: Record<Length, Features> = fitted,
): Verdict {
  const { found, findings, logits } = examination;
  const fault = faultIn(examination, length);
  if (fault) {
    const { label, reason, against } = fault;
    return { label, reason, evidence: against ? [against, ...found.filter((one) => one !== against)] : found };
  }
  const verdict = (label: ClaimLabel, reason: string) => ({ label, reason, evidence: found });
  if (isCopied(examination)) return verdict("entailed", "A source says this word for word.");
  if (found.length === 0) return verdict("unsupported", "No source says anything like it.");
  if (!logits) return verdict(...byWordsAlone(examination));

  const chance = chanceOf(claimFeatures(examination, findings, logits), weights[length]);
  if (chance < DOUBTED_FROM[length].chance) return verdict("entailed", "It follows from its evidence.");
  return verdict("unsupported", findings[0]?.reason ?? whatIsLacking(examination));
}

/** What stands against a claim however well its other words match. */
export function faultIn(examination: Examination, length: Length): Omit<Finding, "kind"> | undefined {
  const { findings, suspicions, logits, evidence } = examination;
  const exact = findings.find(({ kind }) => length === "brief" || !WEAK.has(kind));
  const misplaced = suspicions.find(({ correction, gain }) => correction !== undefined && gain > LEAST_GAIN);
  // The model reads fields badly, and the checks by field stand in for it.
  return (
    exact ?? misplaced ?? (logits && !evidence.isStructured ? faultOfSense(examination, logits, length) : undefined)
  );
}

function faultOfSense(examination: Examination, logits: Entailment, length: Length): Omit<Finding, "kind"> | undefined {
  const limits = DOUBTED_FROM[length];
  const { entailment, contradiction } = chancesOf(logits);
  // Evidence often denies something beside the point.
  const negation = examination.suspicions.find(
    ({ kind, gain }) =>
      gain > limits.negationGain && (kind !== "lostNegation" || length === "brief" || contradiction > 0.5),
  );
  if (negation) return negation;
  if (contradiction > SURE) return { label: "contradicted", reason: "Its evidence says otherwise." };
  if (contradiction > limits.contradiction) return { label: "unsupported", reason: "Its evidence may say otherwise." };
  if (length === "brief" && addsNegator(examination) && entailment < SURE)
    return { label: "unsupported", reason: "It denies something, and its evidence does not." };
  return undefined;
}

/** The entailment model reads only English. */
function byWordsAlone(examination: Examination): [ClaimLabel, string] {
  const { claim, found, evidence } = examination;
  if (!knowsNegatorsOf(evidence.language))
    return ["unsupported", "No source says this word for word, and in this language nothing else can be checked."];
  // One other word may be another name, or a number.
  if (strayWords(examination).length > 0) return ["unsupported", whatIsLacking(examination)];
  if (claim.hasNegator !== found.some(({ wording }) => wording.hasNegator))
    return ["unsupported", "Only one of the claim and its evidence has a negation."];
  return ["entailed", "Its words and figures stand in its evidence. In this language, its sense is not checked."];
}

function whatIsLacking(examination: Examination): string {
  const words = [...new Set(novelWords(examination).map(({ text }) => `"${text}"`))].slice(0, MOST_NAMED_WORDS);
  const lacking = new Intl.ListFormat("en", { type: "disjunction" }).format(words);
  return `It does not follow from the closest evidence${lacking && `, and no source has ${lacking}`}.`;
}

/** Null when no claim has a label. */
export function trustOfClaims(claims: { label?: ClaimLabel | undefined }[]): TrustLevel | null {
  const labels = new Set(claims.flatMap(({ label }) => label ?? []));
  if (labels.size === 0) return null;
  return labels.has("contradicted") ? "warning" : labels.has("unsupported") ? "review" : "grounded";
}
