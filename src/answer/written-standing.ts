import type { Models } from "../models/models.ts";
import { attempt } from "../search/attempt.ts";
import type { Retrieval } from "../search/retrieve.ts";
import { isChained } from "./chain-answer.ts";
import { chooseQuotes } from "./choose-quotes.ts";
import { breadthOf, partsOf } from "./question-breadth.ts";
import { rankQuotes } from "./quote-answer.ts";
import type { QuoteCandidate } from "./quote-candidates.ts";
import { type Standing, standingOf, UNMEASURED } from "./reply-confidence.ts";
import type { CitedClaim } from "./shapes.ts";

/** How much less of an answer the reader may find in the written text than in the sentences that it cites. */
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
  const cited = chooseQuotes(ranked).filter(isCited);
  if (cited.length === 0) return BESIDE_THE_POINT;

  const texts = [claims.map(({ claim }) => claim), cited.map(({ text }) => text)].map((parts) => parts.join(" "));
  const readings = await attempt("reader", retrieval.degraded, () => models.read(question, texts));
  if (!readings) return UNMEASURED;
  const [own = 0, theirs = 0] = readings.map(
    ({ spans, noAnswer }) => Math.max(...spans.map(({ score }) => score)) - noAnswer,
  );
  return own > 0 || own > theirs - MOST_LOST_MARGIN ? standing : BESIDE_THE_POINT;
}
