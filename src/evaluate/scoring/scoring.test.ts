import { expect, test } from "vitest";
import { readSuite } from "../suite-file.ts";
import { scoreGolden } from "./score-golden.ts";
import { driftScore, scoreRetrieval } from "./score-retrieval.ts";
import { stabilityVariance } from "./stability.ts";

const PASSAGES = {
  "plans/OKRs.md": "The launch is on November 15, 2024, with a budget of $2,500,000. Jordan Martinez leads it.",
  "roadmap.md": "The launch has a budget of $2.5M.",
};
const evidence = Object.entries(PASSAGES).map(([id, text]) => ({ chunkId: id, sourceId: id, text }));
const caseOf = (fields) => readSuite(JSON.stringify([{ query: "Tell me about it", minSources: 0, ...fields }]))[0];
const retrieved = (...ids) => ids.map((externalId) => ({ externalId }));

/** Each claim cites the first passage. */
function score(fields, ...claims) {
  const citations = claims.length > 0 ? [{ ...evidence[0], externalId: evidence[0].sourceId }] : [];
  const reply = {
    answer: claims.join(" "),
    abstained: claims.length === 0,
    claims: claims.map((claim) => ({ claim, citations: [0] })),
    citations,
  };
  return scoreGolden(caseOf(fields), reply, evidence, "en");
}

test("a reworded answer passes, with its values in any format", () => {
  const requiredValues = [2_500_000, "2024-11-15", ["J. Martinez", "Jordan Martinez"]];
  const fields = { requiredValues, minSources: 1, expectedSourcePrefixes: ["OKR"], allowedSources: ["plans/"] };
  expect(score(fields, "The launch budget is $2.5M.", "Jordan Martinez leads the launch on Nov 15, 2024.")).toEqual({
    ...{ groundedClaimRate: 1, hallucinationCount: 0, numericMismatchCount: 0, citationCoverageRate: 1 },
    ...{ multiSourceSupportRate: 0.5, expectedFactsFound: 3, expectedFactsMissing: [], expectedPointsMissing: [] },
    ...{ sourcesCited: 1, passed: true, failures: [] },
  });
});

test.each([
  ["The launch budget is $2.6M.", 1],
  ["The launch is on Nov 11.", 1],
  ["The launch is led by Jordan Chen.", 1],
  ["Everyone gets free parking downtown.", 0],
])("%s is a hallucination", (claim, numericMismatchCount) => {
  expect(score({}, claim)).toMatchObject({ passed: false, hallucinationCount: 1, numericMismatchCount });
});

test.each([
  [{ requiredValues: ["$250,000", ["Ana", "Bo"]] }, 'Missing values: "$250,000", "Ana or Bo".'],
  [{ expectedPoints: ["budget of the launch", "who leads it"] }, 'Missing points: "who leads it".'],
  [{ minSources: 2 }, "Sources cited: 1, of at least 2."],
  [{ gold: ["roadmap.md"] }, 'It cites none of: "roadmap.md".'],
  [{ allowedSources: ["roadmap"] }, "It cites a source that is not allowed."],
  [{ expectAbstention: true }, "It answered, and should have abstained."],
  [{ minSources: undefined, gold: [] }, "It answered, and should have abstained."],
])("a true answer fails %j", (fields, failure) => {
  expect(score(fields, "The launch budget is $2.5M.").failures).toEqual([failure]);
});

test("an abstention passes only where it is expected, and has no rates", () => {
  expect(score({ expectAbstention: true })).toMatchObject({ passed: true, groundedClaimRate: null });
  expect(score({}).failures).toEqual(["It abstained, and should have answered."]);
});

test.each([
  [{ minSources: "two" }, /minSources/],
  [{ requiredValues: "18" }, /requiredValues: must be a list/],
  [{ expectedSourcePrefixes: [" "] }, /is empty/],
  [{ expectAbstention: true, minSources: 1 }, /rules out/],
])("refuses the case %j", (fields, message) => expect(() => caseOf(fields)).toThrow(message));

test("a prefix counts once in retrieval, and what was not measured is null", () => {
  const sources = retrieved("x.md", "JIRA-1", "JIRA-2", "JIRA-2");
  expect(scoreRetrieval(caseOf({ expectedSourcePrefixes: ["JIRA", "OKR"] }), sources)).toMatchObject({
    ...{ recallAtK: 0.5, hitAtK: 1, reciprocalRank: 0.5, missedSources: ["OKR"] },
  });
  expect([driftScore(["JIRA-2", "gone"], sources), stabilityVariance(["a b", "a b", "a c"])]).toEqual([0.5, 4 / 9]);
  expect([scoreRetrieval(caseOf({}), sources), driftScore(undefined, sources), stabilityVariance(["a"])]).toEqual([
    null,
    null,
    null,
  ]);
});
