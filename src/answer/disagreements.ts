import { wordsFoundIn } from "../search/coverage.ts";
import { datedAs } from "../search/edition.ts";
import { quoteOf } from "../search/place.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { Counterparts, type Sentence } from "./counterparts.ts";
import type { Citation, CitedClaim, Draft, Reply } from "./shapes.ts";

/** The share of the question's words that a disputed sentence must hold to overrule a model that abstains. */
const ANSWERS_QUESTION = 0.6;
const MOST_DISAGREEMENTS = 3;

type Found = NonNullable<Draft["disagreements"]>[number];

/** Marks the evidence that another retrieved source contradicts. A quoted answer gets both sentences, the current first. */
export function withDisagreements(draft: Draft, question: string, { hits, words }: Retrieval): Draft {
  const counterparts = new Counterparts(
    hits.map((hit) => hit.chunk),
    question,
  );
  const cited = draft.claims.flatMap((claim) => claim.citations);
  // A model that meets two answers may give neither.
  const hasDeclined = draft.model !== undefined && cited.length === 0;
  const evidence = counterparts.sentences.filter((sentence) =>
    hasDeclined
      ? wordsFoundIn(words, sentence.text, sentence.chunk.language).length > ANSWERS_QUESTION * words.length
      : cited.some((citation) => holds(citation, citationOf(sentence))),
  );

  const disagreements: Found[] = [];
  const pairs: Sentence[][] = [];
  for (const own of evidence) {
    if (pairs.length === MOST_DISAGREEMENTS) break;
    const found = pairs.flat().some(({ text }) => text === own.text) ? undefined : counterparts.contradicting(own);
    if (!found) continue;
    const { about, values } = found.conflict;
    const sides = [own, found.other]
      .map((sentence, at) => ({ sentence, says: values[at]?.join(" ") || sentence.text }))
      .sort((a, b) => counterparts.editions.compare(b.sentence.chunk, a.sentence.chunk));
    pairs.push(sides.map(({ sentence }) => sentence));
    disagreements.push({
      about,
      sides: sides.map(({ sentence, says }) => ({
        says,
        isArchived: counterparts.editions.isArchived(sentence.chunk),
        citation: citationOf(sentence),
      })),
    });
  }

  if (disagreements.length === 0) return draft;
  if (hasDeclined) return { claims: pairs.flat().map(claimOf), trust: "review", disagreements };
  const claims = draft.model === undefined ? withBothSides(draft.claims, pairs) : draft.claims;
  return { ...draft, claims, trust: draft.trust === "grounded" ? "review" : draft.trust, disagreements };
}

/** A line for each, for whoever reads only the text of the answer. */
export function describeDisagreements({
  disagreements = [],
  citations,
}: Pick<Reply, "disagreements" | "citations">): string[] {
  return disagreements.map(({ sides }) => {
    const described = sides.map(({ says, isArchived, citation }) => {
      const { externalId, date = "" } = citations[citation] ?? {};
      return `"${says}" in ${externalId} (${datedAs(date, isArchived)})`;
    });
    return `Sources disagree: ${described.join(", but ")}.`;
  });
}

/** Each pair stands where the first of its sentences stood. */
function withBothSides(claims: CitedClaim[], pairs: Sentence[][]): CitedClaim[] {
  const pairOf = (claim: CitedClaim | undefined) =>
    pairs.find((pair) => pair.some(({ text }) => text === claim?.claim));
  return claims.flatMap((claim, at) => {
    const pair = pairOf(claim);
    if (pair) return claims.findIndex((other) => pairOf(other) === pair) === at ? pair.map(claimOf) : [];
    // It must not read as part of the other source's sentence.
    return claim.layout === "continues" && pairOf(claims[at - 1]) ? { ...claim, layout: "paragraph" } : claim;
  });
}

function claimOf(sentence: Sentence): CitedClaim {
  return { claim: sentence.text, citations: [citationOf(sentence)], layout: "paragraph" };
}

function citationOf({ chunk, unit }: Sentence): Citation {
  return quoteOf(chunk, unit);
}

function holds(outer: Citation, inner: Citation): boolean {
  return outer.chunkId === inner.chunkId && outer.charStart <= inner.charStart && outer.charEnd >= inner.charEnd;
}
