import { z } from "zod";
import { pastReveals } from "../../access/masking.ts";
import { location } from "../../search/location.ts";
import { degradation } from "../../search/shapes.ts";
import { visibility } from "../../traces/shapes.ts";
import { claimLabel, trustLevel } from "../../verify/shapes.ts";
import { baselineMode, caseComparison, gate, measures, runComparison } from "../gate/shapes.ts";
import { replyScores } from "../replies/shapes.ts";
import { suiteCase } from "../suite.ts";

export const MOST_REPEATS = 5;
export const TREND_RUNS = 30;

export const runOptions = z.strictObject({
  baseline: baselineMode.default("previous"),
  window: z.int().min(1).max(TREND_RUNS).default(5).describe("How many runs a `window` baseline is the mean of"),
  repeats: z.int().min(1).max(MOST_REPEATS).default(1).describe("How often each case is asked. Stability needs 2."),
});
export type RunOptions = z.infer<typeof runOptions>;

const measured = z.number().nullable();

/** The offline scorer's verdict. The rates are null for a reply without claims. */
export const goldenScores = z.object({
  groundedClaimRate: measured,
  hallucinationCount: z.int(),
  numericMismatchCount: z.int(),
  citationCoverageRate: measured,
  multiSourceSupportRate: measured,
  expectedFactsFound: z.int(),
  expectedFactsMissing: z.array(z.string()),
  expectedPointsMissing: z.array(z.string()),
  sourcesCited: z.int(),
  passed: z.boolean(),
  failures: z.array(z.string()).describe("Why it did not pass. They quote the case, and never a source."),
});
export type GoldenScores = z.infer<typeof goldenScores>;

export const retrievalScores = z.object({
  recallAtK: z.number().describe("With K = 5"),
  hitAtK: z.number(),
  ndcgAt10: z.number(),
  reciprocalRank: z.number(),
  missedSources: z.array(z.string()).describe("Those of `gold` and `expectedSourcePrefixes` not among the first 5"),
});
export type RetrievalScores = z.infer<typeof retrievalScores>;

/** The figures of one case, which every admin may see. */
export const caseScores = z.object({
  passed: z.boolean(),
  abstained: z.boolean(),
  trust: trustLevel.nullable(),
  golden: goldenScores,
  retrieval: retrievalScores.nullable().describe("Null when the case names no source"),
  measures,
  stabilityVariance: measured.describe("How much its answers differed, from 0 to 1. Null when it was asked once."),
  retrievalDriftScore: measured.describe("The share of the baseline's first 5 sources that are still there"),
  overallScore: measured,
  replyScores,
  degradedStages: z.array(z.string()),
  model: z.string().nullable(),
  latencyMs: z.number(),
  traceId: z.string(),
});
export type CaseScores = z.infer<typeof caseScores>;

const source = { sourceId: z.string(), externalId: z.string(), title: z.string() };

/** What holds text of sources, and so follows the masking rule. */
export const caseText = z.object({
  standalone: z.string().describe("The question as it was searched for, after any earlier ones"),
  answer: z.string(),
  claims: z.array(
    z.object({
      claim: z.string(),
      citations: z.array(z.int()),
      label: claimLabel.optional(),
      reason: z.string().optional(),
    }),
  ),
  citations: z.array(z.object({ ...source, chunkId: z.string(), location: location.optional(), quote: z.string() })),
  retrieved: z.array(z.object({ ...source, chunkId: z.string(), score: z.number() })),
  otherAnswers: z.array(z.string()).describe("What asking again gave, where that differed"),
  degraded: z.array(degradation),
});
export type CaseText = z.infer<typeof caseText>;

export const caseResult = caseScores.extend({
  id: z.string().describe("For GET /api/eval-results/{id}"),
  case: suiteCase,
  visibility,
  answer: z.string().nullable().describe("Null unless it is shown"),
  comparison: caseComparison.nullable().describe("Null without a baseline"),
});
export type CaseResult = z.infer<typeof caseResult>;

/** Means over the cases where each was measured, but `costUsd` is their sum. */
export const runFigures = measures.extend({
  cases: z.int(),
  passedCases: z.int(),
  degradedCases: z.int(),
  costPerSuccess: measured,
  hitAtK: measured,
  meanReciprocalRank: measured,
  hallucinationCount: z.int(),
  numericMismatchCount: z.int(),
  stabilityVariance: measured,
  retrievalDriftScore: measured,
  overallScore: measured,
  latencyP50Ms: measured,
  latencyP95Ms: measured,
});
export type RunFigures = z.infer<typeof runFigures>;

export const runState = z.enum(["queued", "running", "done", "cancelled", "failed"]);
export type RunState = z.infer<typeof runState>;

export const runSummary = z.object({
  id: z.string(),
  suiteId: z.string(),
  suiteName: z.string(),
  graph: z.string(),
  state: runState,
  error: z.string().nullable().describe("Why a `failed` run could not finish"),
  startedBy: z.string().nullable().describe("Whose permissions it asks with. Null for the operator."),
  options: runOptions,
  progress: z.object({ done: z.int(), total: z.int() }),
  isBaseline: z.boolean().describe("It had none to be compared with, and became the first"),
  isPinned: z.boolean(),
  figures: runFigures.nullable().describe("Null until it is done, as is `gate`"),
  gate: gate.nullable(),
  createdAt: z.string(),
  finishedAt: z.string().nullable(),
});
export type RunSummary = z.infer<typeof runSummary>;

export const runDetail = runSummary.extend({
  comparison: runComparison.nullable().describe("Null until it is done, and without a baseline"),
  results: z.array(caseResult).describe("Those so far, in the suite's order"),
});
export type RunDetail = z.infer<typeof runDetail>;

const guardedText = z.object({
  visibility,
  text: caseText.nullable().describe("Null unless it is shown"),
});

export const resultDetail = caseResult.extend({
  ...guardedText.shape,
  run: runSummary,
  reveals: pastReveals,
  baseline: caseScores
    .extend({ ...guardedText.shape, id: z.string(), runId: z.string() })
    .nullable()
    .describe("The same case in the baseline's newest run"),
});
export type ResultDetail = z.infer<typeof resultDetail>;
