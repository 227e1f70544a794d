import type { Models } from "../models/models.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { isChained } from "./chain-answer.ts";
import { LONGEST_ANSWER } from "./choose-quotes.ts";
import { joinClaims } from "./join-claims.ts";
import { breadthOf, partsOf } from "./question-breadth.ts";
import { claimsOf, quoteAnswer, withLeads } from "./quote-answer.ts";
import { withCells } from "./quote-cells.ts";
import { isField, quoteList, quoteOverview } from "./quote-outline.ts";
import { withSecondSources } from "./second-sources.ts";
import type { CitedClaim, Draft } from "./shapes.ts";

const LONGEST_OUTLINE = 1500;
const MAY_LACK = "It quotes whole passages on the subject, and whether they cover all of it was not measured.";

/** A few sentences answer a question of fact. A list, an overview and a question in several parts need more. */
export async function quoteInFull(models: Models, question: string, retrieval: Retrieval): Promise<Draft> {
  const draft = withCells(await quoteAnswer(models, question, retrieval), question, retrieval);
  if (isChained(retrieval)) return draft;
  const parts = partsOf(question);
  if (parts.length > 0 && draft.claims.length > 0) return withParts(models, draft, parts, retrieval);

  const breadth = breadthOf(question);
  if (!breadth) return draft;
  const outline =
    breadth.wants === "list"
      ? claimsOf(quoteList(breadth.subject, retrieval))
      : withLeads(quoteOverview(breadth.subject, retrieval));
  if (outline.length === 0) return draft;
  // "What are the core hours?" is worded like a list, and its answer may stand in another section.
  const others = draft.claims.filter(({ claim }) => !isField(claim));
  const claims = withSecondSources(extended([], [outline, others], LONGEST_OUTLINE), retrieval);
  return { claims, trust: "review", doubts: [MAY_LACK] };
}

/** The reader finds one answer to a question, so each part is put to it alone. The weakest decides the trust. */
async function withParts(models: Models, whole: Draft, parts: string[], retrieval: Retrieval): Promise<Draft> {
  const drafts: Draft[] = [];
  for (const part of parts) drafts.push(await quoteAnswer(models, part, retrieval));
  // The whole question's quotes mostly answer its first part, so the room goes to the last.
  const runs = drafts.map((one) => one.claims).reverse();
  const claims = withSecondSources(extended(whole.claims, runs, LONGEST_ANSWER), retrieval);
  const unsure = parts.filter((_, at) => {
    const { trust, claims: own = [] } = drafts[at] ?? {};
    return trust !== "grounded" || !own.some(({ claim }) => claims.some((kept) => kept.claim === claim));
  });
  if (unsure.length === 0 || whole.trust !== "grounded") return { ...whole, claims };
  return { claims, trust: "review", doubts: ["The quotes may not answer every part of the question."] };
}

/** Adds the claims of each run that are new, until one does not fit. */
function extended(first: CitedClaim[], runs: CitedClaim[][], longest: number): CitedClaim[] {
  const claims = [...first];
  for (const run of runs) {
    for (const [at, one] of run.entries()) {
      if (claims.some(({ claim }) => claim === one.claim)) continue;
      const isCutOff = one.layout === "continues" && claims.at(-1)?.claim !== run[at - 1]?.claim;
      const next: CitedClaim = isCutOff ? { ...one, layout: "paragraph" } : one;
      if (claims.length > 0 && joinClaims([...claims, next]).length > longest) break;
      claims.push(next);
    }
  }
  return claims;
}
