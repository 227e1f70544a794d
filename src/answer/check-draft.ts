import type { Models } from "../models/models.ts";
import { attempt } from "../search/attempt.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { inSpan } from "../traces/in-span.ts";
import { trustOfClaims } from "../verify/verdict.ts";
import { labelClaims, QUOTED } from "./label-claims.ts";
import type { Draft } from "./shapes.ts";
import { writtenStanding } from "./written-standing.ts";

const DOUBTS = {
  withheld: "The model wrote something that no source supports, which is withheld.",
  unchecked: "Not every claim could be checked.",
  unsupported: "The sources do not support every claim.",
  contradicted: "The sources contradict a claim.",
  disputed: "The sources disagree.",
};

/**
 * Labels each claim, and settles the trust. A quoted claim is entailed by construction. A written answer is `grounded`
 * when the checker finds every claim entailed, and it passes the test of confidence that quotes do.
 */
export async function checkDraft(models: Models, draft: Draft, question: string, retrieval: Retrieval): Promise<Draft> {
  const disputed = draft.disagreements ? [DOUBTS.disputed] : [];
  if (draft.model === undefined || draft.claims.length === 0) {
    const claims = draft.claims.map((claim) => ({ ...claim, ...QUOTED }));
    return { ...draft, claims, doubts: [...(draft.doubts ?? []), ...disputed] };
  }

  const sourceIds = [...new Set(retrieval.hits.map(({ chunk }) => chunk.sourceId))];
  return inSpan("check claims", { attributes: { sourceIds } }, async (span) => {
    const labelled = await attempt("verifier", retrieval.degraded, () =>
      labelClaims(models, draft.claims, question, retrieval),
    );
    const claims = labelled ?? draft.claims;
    span.setAttribute(
      "labels",
      claims.map(({ label }) => label ?? "unchecked"),
    );
    const doubts = [
      ...(draft.repairs?.dropped ? [DOUBTS.withheld] : []),
      ...new Set(claims.flatMap(({ label }) => (label === "entailed" ? [] : DOUBTS[label ?? "unchecked"]))),
      ...disputed,
    ];
    if (doubts.length === 0)
      return { ...draft, claims, ...(await writtenStanding(models, claims, question, retrieval)) };
    const isWarned = draft.trust === "warning" || trustOfClaims(claims) === "warning";
    return { ...draft, claims, doubts, trust: isWarned ? "warning" : "review" };
  });
}
