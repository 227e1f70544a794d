import type { Reply } from "../../answer/shapes.ts";
import { holdsValue } from "../../verify/values.ts";
import { meanOfMeasured } from "../metrics.ts";
import { holdsPoint } from "../replies/score-reply.ts";
import type { GoldenScores } from "../runs/shapes.ts";
import { expectsAbstention, type SuiteCase } from "../suite.ts";
import { type Evidence, type Grounding, groundClaims } from "./ground-claims.ts";
import { hasPrefix } from "./score-retrieval.ts";

type ScoredReply = Pick<Reply, "answer" | "abstained" | "claims" | "citations">;

export function isExpectedSource({ gold, expectedSourcePrefixes = [] }: SuiteCase, externalId: string): boolean {
  return gold.includes(externalId) || expectedSourcePrefixes.some((prefix) => hasPrefix(externalId, prefix));
}

export function isAllowedSource({ allowedSources }: SuiteCase, externalId: string): boolean {
  return allowedSources?.some((prefix) => hasPrefix(externalId, prefix)) ?? true;
}

/** The offline scorer. It calls no model, so the same reply always gets the same verdict. */
export function scoreGolden(
  suiteCase: SuiteCase,
  reply: ScoredReply,
  evidence: Evidence[],
  language: string,
): GoldenScores {
  const { question, requiredValues = [], expectedPoints = [] } = suiteCase;
  const claims = groundClaims(reply, evidence, question);
  const shareOf = (holds: (claim: Grounding) => boolean) => meanOfMeasured(claims.map((one) => Number(holds(one))));
  const answer = reply.abstained ? "" : reply.answer;
  const missingFacts = requiredValues
    .map((required) => [required].flat())
    .filter((choices) => !choices.some((value) => holdsValue(answer, value)));
  const scores = {
    groundedClaimRate: shareOf((one) => one.isGrounded),
    hallucinationCount: claims.filter((one) => !one.isGrounded).length,
    numericMismatchCount: claims.filter((one) => one.hasMismatch).length,
    citationCoverageRate: shareOf((one) => one.isCited),
    multiSourceSupportRate: shareOf((one) => one.backingSources >= 2),
    expectedFactsFound: requiredValues.length - missingFacts.length,
    expectedFactsMissing: missingFacts.map((choices) => choices.join(" or ")),
    expectedPointsMissing: expectedPoints.filter((point) => !holdsPoint(answer, point, language)),
    sourcesCited: new Set(reply.citations.map(({ sourceId }) => sourceId)).size,
  };
  const failures = failuresOf(suiteCase, reply, scores);
  return { ...scores, passed: failures.length === 0, failures };
}

/** No hallucination also means that at least 95% of the claims are grounded. */
function failuresOf(suiteCase: SuiteCase, reply: ScoredReply, scores: Omit<GoldenScores, "passed" | "failures">) {
  if (expectsAbstention(suiteCase)) return reply.abstained ? [] : ["It answered, and should have abstained."];
  if (reply.abstained) return ["It abstained, and should have answered."];
  const { minSources = 0, gold, expectedSourcePrefixes = [] } = suiteCase;
  const { hallucinationCount, numericMismatchCount, sourcesCited } = scores;
  const cited = reply.citations.map(({ externalId }) => externalId);
  const expected = [...gold, ...expectedSourcePrefixes];
  const listed = (what: string, items: string[]) =>
    items.length > 0 && `${what}: ${items.map((item) => `"${item}"`).join(", ")}.`;
  return [
    hallucinationCount > 0 && `Claims that their evidence does not back: ${hallucinationCount}.`,
    numericMismatchCount > 0 &&
      `Claims with a figure, date or name that their evidence lacks: ${numericMismatchCount}.`,
    listed("Missing values", scores.expectedFactsMissing),
    listed("Missing points", scores.expectedPointsMissing),
    sourcesCited < minSources && `Sources cited: ${sourcesCited}, of at least ${minSources}.`,
    !cited.some((source) => isExpectedSource(suiteCase, source)) && listed("It cites none of", expected),
    !cited.every((source) => isAllowedSource(suiteCase, source)) && "It cites a source that is not allowed.",
  ].flatMap((failure) => failure || []);
}
