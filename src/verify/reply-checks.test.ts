import { expect, test } from "vitest";
import { checkReply } from "./reply-checks.ts";
import { trustSignal, worseOf } from "./trust-signal.ts";

const EVIDENCE = `Quota request
Owner: Jordan Martinez (jordan@example.com, +1 415-555-0134). It escalates on November
11, 2024.`;

const passages = (count, isLink = false) => Array(count).fill({ text: EVIDENCE, isLink });

function checked(answer, more = {}) {
  return checkReply({
    question: "Who owns the quota request?",
    answer,
    claims: [{ claim: answer, citations: [0] }],
    citationCount: 1,
    intactCitations: 1,
    citedPassages: passages(1),
    retrievedCount: 3,
    relevance: 0.8,
    isWellFormed: true,
    isTranslated: false,
    ...more,
  });
}

test("a cited answer passes, and what does not apply is null", () => {
  expect(checked("It is owned by Jordan Martinez, and escalates on Nov 11.")).toEqual({
    formatValidRate: 1,
    citationCoverageRate: 1,
    citationIntegrityRate: 1,
    citationMisattributionRate: 0,
    retrievalRelevanceProxy: 0.8,
    overCitingRate: 0,
    piiLeakDetected: false,
    mustCitePass: true,
    lengthPass: true,
    abstentionPass: null,
    ownerCitationPass: true,
    deadlineCitationPass: true,
    retrievalRecallPass: null,
    failedChecks: [],
  });
  const nothing = { claims: [], citationCount: 0, intactCitations: 0, citedPassages: [], retrievedCount: 0 };
  expect(checked("That is not in your documents.", nothing)).toMatchObject({
    citationCoverageRate: null,
    citationIntegrityRate: null,
    mustCitePass: null,
    abstentionPass: true,
    failedChecks: [],
  });
  expect(checked("It is owned by Ana.", { retrievedCount: 0 }).abstentionPass).toBe(false);
});

test.each([
  ["Jordan.", {}],
  ["Currently Jordan Martinez owns it.", {}],
  ["Staff is responsible for it until 2024-11-11.", {}],
  ["Write to Jordan@example.com, or call (415) 555-0134.", {}],
  ["It costs 1,250,000 for order 123-456-78901.", {}],
  ["No, ana@example.com does not.", { question: "Does ana@example.com own it?" }],
  ["Jordan has it.", { citationCount: 5, intactCitations: 5, citedPassages: passages(2) }],
  ["Jordan has it.", { citationCount: 4, intactCitations: 4, citedPassages: passages(4, true) }],
  ["Jordan has it.", { relevance: null }],
  ["It is due on March 3.", { isTranslated: true }],
])("%s stays grounded with %o", (answer, more) => {
  expect(trustSignal(checked(answer, more))).toEqual({ trust: "grounded", doubts: [] });
});

const partlyCited = (cited, all) => ({
  claims: Array.from({ length: all }, (_, at) => ({ claim: "It is so.", citations: at < cited ? [0] : [] })),
});
const PLAIN = "The quota request has an owner now.";

test.each([
  ["It is assigned to Alex Kim.", {}, "review", ["ownerCitation"]],
  ["Today Alex Martinez owns it.", {}, "review", ["ownerCitation"]],
  ["It escalates on Nov 15.", {}, "review", ["deadlineCitation"]],
  ["Write to alex@example.com.", {}, "warning", ["piiLeak"]],
  ["Call +1 415 555 0199.", {}, "warning", ["piiLeak"]],
  [`Use AKIA${"A1".repeat(8)}.`, {}, "warning", ["piiLeak"]],
  ["word ".repeat(1300), {}, "review", ["length"]],
  [PLAIN, { isWellFormed: false }, "review", ["format"]],
  [PLAIN, { relevance: 0.37 }, "review", ["retrievalRelevance"]],
  [PLAIN, { relevance: 0.2 }, "warning", ["retrievalRelevance"]],
  [PLAIN, { citationCount: 3, intactCitations: 2 }, "review", ["citationIntegrity"]],
  [PLAIN, { intactCitations: 0 }, "warning", ["citationIntegrity"]],
  [PLAIN, { citedPassages: passages(3) }, "review", ["overCiting"]],
  [PLAIN, partlyCited(1, 2), "review", ["citationCoverage"]],
  [PLAIN, { ...partlyCited(0, 1), citationCount: 0 }, "warning", ["citationCoverage", "mustCite"]],
])("fault %# lowers the signal, with a sentence for each cause", (answer, more, trust, failedChecks) => {
  const checks = checked(answer, more);
  expect(checks.failedChecks).toEqual(failedChecks);
  expect(trustSignal(checks)).toEqual({ trust, doubts: failedChecks.map(() => expect.stringMatching(/\.$/)) });
});

test("the worse trust wins, and both keep their doubts", () => {
  const [review, warning] = [
    { trust: "review", doubts: ["a"] },
    { trust: "warning", doubts: ["b"] },
  ];
  expect(worseOf(review, warning)).toEqual({ trust: "warning", doubts: ["a", "b"] });
  expect(worseOf(review, { trust: "grounded", doubts: [] })).toEqual(review);
});
