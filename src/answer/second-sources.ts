import { quoteOf } from "../search/place.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { stopWordsOf } from "../text/languages.ts";
import { stemFor } from "../text/stem.ts";
import { wordsOf } from "../text/terms.ts";
import { candidatesOf } from "./quote-candidates.ts";
import type { CitedClaim } from "./shapes.ts";
import { statementOf } from "./statement.ts";

/** Fewer could fall in the same order by chance. */
const FEWEST_TERMS = 4;

/**
 * Also cites another source's sentence that says nothing but what a quoted paragraph does: all its words stand there,
 * in the same order, and neither is a denial. It goes with the paragraph's last claim.
 */
export function withSecondSources(claims: CitedClaim[], retrieval: Retrieval): CitedClaim[] {
  const cited = new Set(claims.flatMap(({ citations }) => citations.map(({ sourceId }) => sourceId)));
  const hits = retrieval.hits.filter(({ chunk, isReplaced }) => !isReplaced && !cited.has(chunk.sourceId));
  const others = candidatesOf("", { ...retrieval, hits }).filter(({ features }) => !features.isHeading);

  let paragraph = "";
  return claims.map((one, at) => {
    paragraph = one.layout === "continues" ? `${paragraph} ${one.claim}` : one.claim;
    if (claims[at + 1]?.layout === "continues") return one;
    const second = others.find(({ hit, text }) => isStatedIn(paragraph, text, hit.chunk.language));
    return second ? { ...one, citations: [...one.citations, quoteOf(second.hit.chunk, second.unit)] } : one;
  });
}

function isStatedIn(paragraph: string, sentence: string, language: string): boolean {
  const topicOf = (text: string) =>
    wordsOf(text)
      .filter((word) => !stopWordsOf(language).has(word))
      .map(stemFor(language));
  const terms = topicOf(sentence);
  const found = topicOf(paragraph).reduce((count, term) => count + Number(term === terms[count]), 0);
  const isDenial = (text: string) => statementOf(text, language).isNegated;
  return found >= FEWEST_TERMS && found === terms.length && !isDenial(paragraph) && !isDenial(sentence);
}
