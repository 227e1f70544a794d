import type { Models } from "../models/models.ts";
import { attempt } from "../search/attempt.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { isFaint, isSameValue, valuesIn } from "../verify/values.ts";
import { isChained } from "./chain-answer.ts";
import { chooseQuotes } from "./choose-quotes.ts";
import { breadthOf, partsOf } from "./question-breadth.ts";
import { rankQuotes } from "./quote-answer.ts";
import type { QuoteCandidate } from "./quote-candidates.ts";
import { type Standing, standingOf, UNMEASURED } from "./reply-confidence.ts";
import type { CitedClaim } from "./shapes.ts";

/** How much less of an answer the reader may find in the written text than in the quotes. */
const MOST_LOST_MARGIN = 8;
const BESIDE_THE_POINT: Standing = { trust: "review", doubts: ["It leaves out what best answers the question."] };

/** A written answer whose claims all hold is as sure as quotes would be, if it says what they say. */
export async function writtenStanding(
  models: Models,
  claims: CitedClaim[],
  question: string,
  retrieval: Retrieval,
): Promise<Standing> {
  // The reader finds one fact, and cannot tell whether a list, an overview or several parts are all there.
  const asksOneFact = !isChained(retrieval) && !breadthOf(question) && partsOf(question).length === 0;
  const ranked = asksOneFact ? await rankQuotes(models, question, retrieval) : undefined;
  if (!ranked) return UNMEASURED;
  const standing = standingOf(question, ranked, models.embedders.isDefault);
  if (standing.trust !== "grounded") return standing;

  const citations = claims.flatMap((claim) => claim.citations);
  const isCited = ({ hit: { chunk }, unit }: QuoteCandidate) =>
    citations.some(
      ({ chunkId, charStart }) => chunkId === String(chunk.id) && charStart === chunk.charStart + unit.start,
    );
  const quotes = chooseQuotes(ranked);
  const [written, quoted] = [claims.map(({ claim }) => claim).join(" "), quotes.map(({ text }) => text).join(" ")];
  const readings = await attempt("reader", retrieval.degraded, () => models.read(question, [written, quoted]));
  if (!readings) return UNMEASURED;
  const [own, theirs] = readings.map(({ spans, noAnswer }) => {
    const [best = { start: 0, end: 0, score: -Infinity }] = spans.toSorted((a, b) => b.score - a.score);
    return { ...best, margin: best.score - noAnswer };
  });
  if (!own || !theirs) return UNMEASURED;

  const figures = valuesIn(quoted).filter(
    (value) => value.start < theirs.end && value.end > theirs.start && !isFaint(value),
  );
  const stated = valuesIn(written);
  const givesFigures =
    figures.length > 0 && figures.every((value) => stated.some((other) => isSameValue(value, other)));
  const readsAsWell = quotes.some(isCited) && (own.margin > 0 || own.margin > theirs.margin - MOST_LOST_MARGIN);
  return givesFigures || readsAsWell ? standing : BESIDE_THE_POINT;
}
