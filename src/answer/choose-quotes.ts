import type { QuoteCandidate } from "./quote-candidates.ts";
import type { RankedCandidate } from "./quote-scoring.ts";

export const LONGEST_ANSWER = 500;
/** A line break and a bullet. */
const SEPARATOR = 3;
const MOST_PICKS = 4;
/** Of the best candidate's share. */
const LEAST_SHARE = 0.025;

/** The likeliest few that fit in a short answer: the best passage's first, and each passage's in reading order. */
export function chooseQuotes(
  ranked: RankedCandidate[],
  { length, leastShare } = { length: LONGEST_ANSWER, leastShare: LEAST_SHARE },
): QuoteCandidate[] {
  const chosen: QuoteCandidate[] = [];
  let room = length;
  const take = (candidate: QuoteCandidate): boolean => {
    if (chosen.some((other) => other.text === candidate.text)) return true;
    if (chosen.length > 0 && candidate.text.length + SEPARATOR > room) return false;
    room -= candidate.text.length + SEPARATOR;
    chosen.push(candidate);
    return true;
  };

  const least = leastShare * (ranked[0]?.share ?? 0);
  for (const candidate of ranked) if (chosen.length < MOST_PICKS && candidate.share >= least) take(candidate);
  for (const pick of [...chosen]) introducedBy(pick, ranked).every(take);

  const passages = Map.groupBy(chosen, (candidate) => candidate.hit).values();
  return [...passages].flatMap((quotes) => quotes.sort(inReadingOrder));
}

/** A heading, a question or "You will need:" says nothing without what follows it. */
function introducedBy({ hit, unit, text }: QuoteCandidate, all: QuoteCandidate[]): QuoteCandidate[] {
  if (unit.kind !== "heading" && unit.kind !== "header" && !/[:：?？]$/.test(text)) return [];
  const following = all.filter((other) => other.hit === hit && other.unit.start > unit.start).sort(inReadingOrder);
  // In a source file the next block is another definition.
  if (unit.kind === "code" && unit.location?.line) return following.filter((other) => other.unit.block === unit.block);
  const kind = following[0]?.unit.kind;
  const end = following.findIndex((other, at) => other.unit.kind !== kind || (kind === "paragraph" && at > 0));
  return end < 0 ? following : following.slice(0, end);
}

function inReadingOrder(a: QuoteCandidate, b: QuoteCandidate): number {
  return a.unit.start - b.unit.start;
}
