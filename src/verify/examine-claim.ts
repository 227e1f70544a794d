import type { Entailment } from "../models/local/types.ts";
import type { Models } from "../models/models.ts";
import { ENGLISH } from "../text/languages.ts";
import { checkFields } from "./check-fields.ts";
import { checkHours } from "./check-hours.ts";
import { checkNames } from "./check-names.ts";
import { suspectNegation } from "./check-negation.ts";
import { checkRecords } from "./check-records.ts";
import { checkValues } from "./check-values.ts";
import type { Candidate, Evidence } from "./evidence.ts";
import { type Comparison, type Finding, isCopied, type Suspicion } from "./finding.ts";
import { inferenceOf } from "./premise.ts";
import { wordingOf } from "./wording.ts";

const CHECKS = [checkValues, checkNames, checkFields, checkRecords, checkHours];

/** Everything that speaks for or against one claim. */
export interface Examination extends Comparison {
  findings: Finding[];
  /** Each with how much better, in log odds, the entailment model likes the claim once that is mended. */
  suspicions: (Finding & { gain: number })[];
  /** Undefined where the entailment model has no say, or is not needed. */
  logits: Entailment | undefined;
}

/** Against the given sentences, or else those that its words point to. */
export async function examineClaim(
  models: Models,
  assertion: string,
  evidence: Evidence,
  found?: Candidate[],
): Promise<Examination> {
  const claim = wordingOf(assertion, evidence.language);
  const comparison = { claim, evidence, found: found ?? evidence.find(claim) };
  if (isCopied(comparison)) return { ...comparison, findings: [], suspicions: [], logits: undefined };
  const all = CHECKS.flatMap((check) => check(comparison));
  if (evidence.language !== ENGLISH || comparison.found.length === 0)
    return { ...comparison, findings: all, suspicions: [], logits: undefined };

  // The words alone suggest too often that a particular stands in the wrong place.
  const isUnsure = ({ kind }: Finding) => kind === "misplacedValue" || kind === "misplacedName";
  const inference = inferenceOf(comparison);
  const suspicions: Suspicion[] = [
    ...all.filter(isUnsure).map((finding) => ({
      finding,
      mended: inferenceOf({ ...comparison, claim: wordingOf(finding.correction ?? assertion, ENGLISH) }),
    })),
    ...(evidence.isStructured ? [] : suspectNegation(inference)),
  ];
  const [logits, ...mended] = await models.entail([inference, ...suspicions.map((one) => one.mended)]);
  const oddsOf = (one: Entailment | undefined) => (one ? one.entailment - one.contradiction : 0);
  return {
    ...comparison,
    findings: all.filter((finding) => !isUnsure(finding)),
    suspicions: suspicions.map(({ finding }, at) => ({ ...finding, gain: oddsOf(mended[at]) - oddsOf(logits) })),
    logits,
  };
}
