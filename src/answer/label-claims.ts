import type { Models } from "../models/models.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { sentencesOf } from "../text/sentences.ts";
import { checkClaims } from "../verify/check-claims.ts";
import { assertionOf } from "../verify/split-claims.ts";
import type { Verdict } from "../verify/verdict.ts";
import { citationsOf, evidenceIn } from "./locate-evidence.ts";
import type { CitedClaim } from "./shapes.ts";
import { affirmationOf, isYesIn } from "./yes-or-no.ts";

export const QUOTED = { label: "entailed", reason: "It is quoted from the source." } as const;

/** Checks written claims against the passages that they cite. Each then cites the sentences that decided it. */
export async function labelClaims(
  models: Models,
  claims: CitedClaim[],
  question: string,
  { hits }: Retrieval,
): Promise<CitedClaim[]> {
  const citedBy = (some: CitedClaim[]) =>
    hits
      .map(({ chunk }) => chunk)
      .filter(({ id }) => some.some(({ citations }) => citations.some(({ chunkId }) => chunkId === String(id))));
  // Only the links of a chain have a lead, and those are quotes.
  const written = claims.filter(({ lead }) => lead === undefined);
  const languages = await Promise.all(written.map(({ claim }) => detectLanguage(claim)));
  const checkable = written.filter((claim, at) =>
    citedBy([claim]).every(({ language }) => language === (languages[at] ?? language)),
  );
  const chunks = citedBy(checkable);
  const evidence = evidenceIn(chunks);
  const asserting = checkable.filter(({ claim }) => assertionOf(claim));
  // The model is asked to be brief, and gains no benefit of the doubt by running on.
  const check = (assertions: string[]) => checkClaims(models, assertions, evidence, "brief");
  const verdicts = await check(asserting.map(({ claim }) => assertionOf(claim)));

  return Array.fromAsync(claims, async (claim) => {
    if (!written.includes(claim)) return { ...claim, ...QUOTED };
    if (!checkable.includes(claim)) return claim;
    let verdict = verdicts[asserting.indexOf(claim)];
    const isYes = isYesIn(claim.claim);
    const affirmation = affirmationOf(question.slice(sentencesOf(question).at(-1)?.start));
    if (isYes !== undefined && (!verdict || (verdict.label === "entailed" && affirmation))) {
      const [affirmed] = await check(affirmation ? [affirmation] : []);
      const answer = asAnswer(isYes, affirmed);
      if (!verdict || answer.label !== "entailed") verdict = answer;
    }
    const { label, reason, evidence: found = [] } = verdict ?? {};
    return { ...claim, label, reason, citations: found.length > 0 ? citationsOf(found, chunks) : claim.citations };
  });
}

/** A "yes" holds when what it affirms is entailed, and a "no" when that is contradicted. */
function asAnswer(isYes: boolean, affirmed: Verdict | undefined): Verdict {
  const evidence = affirmed?.evidence ?? [];
  const said = isYes ? "yes" : "no";
  if (!affirmed || affirmed.label === "unsupported")
    return { label: "unsupported", reason: `The source does not settle that the answer is ${said}.`, evidence };
  return (affirmed.label === "entailed") === isYes
    ? { label: "entailed", reason: `By the source, the answer is ${said}.`, evidence }
    : { label: "contradicted", reason: `By the source, the answer is not ${said}.`, evidence };
}
