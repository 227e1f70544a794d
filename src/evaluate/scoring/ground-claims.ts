import type { Claim, Reply } from "../../answer/shapes.ts";
import { ENGLISH, stopWordsOf } from "../../text/languages.ts";
import { stemFor } from "../../text/stem.ts";
import { termsOf, wordsOf } from "../../text/terms.ts";
import { isSameValue, type Value, valuesIn } from "../../verify/values.ts";

const LEAST_OVERLAP = 0.3;
/** After a word in the same sentence, so that a capital marks a name. */
const NAME = /(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{M}]+/gu;

/** A passage that was retrieved or cited, with its title and headings. */
export interface Evidence {
  chunkId: string;
  sourceId: string;
  text: string;
}

export interface Grounding {
  isGrounded: boolean;
  /** It has a figure, a date or a name that its evidence does not. */
  hasMismatch: boolean;
  isCited: boolean;
  backingSources: number;
}

interface ReadEvidence extends Evidence {
  terms: Set<string>;
  values: Value[];
}

/** By words and values alone, against the passages that each claim cites, or against all if it cites none. */
export function groundClaims(
  reply: Pick<Reply, "claims" | "citations">,
  evidence: Evidence[],
  question: string,
): Grounding[] {
  const passages = evidence.map((one) => ({
    ...one,
    terms: new Set(termsOf(one.text, ENGLISH)),
    values: valuesIn(one.text),
  }));
  const asked = new Set(termsOf(question, ENGLISH));
  return reply.claims.map((claim) => {
    const check = checkerOf(claim, asked);
    const cited = new Set(claim.citations.map((at) => reply.citations[at]?.chunkId));
    const own = check(cited.size > 0 ? passages.filter(({ chunkId }) => cited.has(chunkId)) : passages);
    const backing = [...Map.groupBy(passages, ({ sourceId }) => sourceId).values()].filter(
      (some) => check(some).isGrounded,
    );
    return { ...own, isCited: cited.size > 0, backingSources: backing.length };
  });
}

function checkerOf({ claim, label }: Claim, asked: Set<string>) {
  const values = valuesIn(claim).filter((value) => value.kind !== "quantity" || !value.isFaint);
  // "Nov" in a date is not a name, nor a word that the source must have.
  const prose = [0, ...values.map(({ end }) => end)]
    .map((start, at) => claim.slice(start, values[at]?.start))
    .join(" 0 ")
    .replace(/ +/g, " ");
  const names = (prose.match(NAME) ?? []).filter((name) => !termsOf(name, ENGLISH).every((term) => asked.has(term)));
  const words = wordsOf(claim).filter((word) => !stopWordsOf(ENGLISH).has(word));
  const terms = [...new Set(words.map(stemFor(ENGLISH)))];

  return (passages: ReadEvidence[]) => {
    const hasTerm = (term: string) => passages.some((one) => one.terms.has(term));
    const hasValue = (value: Value) => passages.some((one) => one.values.some((stated) => isSameValue(value, stated)));
    const hasName = (name: string) =>
      termsOf(name, ENGLISH).every(hasTerm) || passages.some((one) => one.text.includes(name));
    const hasMismatch = !values.every(hasValue) || !names.every(hasName);
    const overlaps = terms.filter(hasTerm).length >= LEAST_OVERLAP * terms.length;
    // Shared words cannot see a "not", which the claim checker has.
    return { hasMismatch, isGrounded: overlaps && !hasMismatch && label !== "contradicted" };
  };
}
