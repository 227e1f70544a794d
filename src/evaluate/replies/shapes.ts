import { z } from "zod";
import { pastReveals } from "../../access/masking.ts";
import { reply } from "../../answer/shapes.ts";
import { location } from "../../search/location.ts";
import { searchFilter } from "../../search/shapes.ts";
import { storable } from "../../text/storable.ts";
import { spanType, visibility } from "../../traces/shapes.ts";
import { replyChecks } from "../../verify/reply-checks-shapes.ts";
import { claimLabel, trustLevel } from "../../verify/shapes.ts";

export const LONGEST_COMMENT = 2000;

/** Null when it was not measured. */
const figure = z.number().nullable();

export const replyStatus = z.enum(["ok", "error", "aborted"]);

export const claimRates = z.object({
  groundedClaimRate: figure,
  unsupportedClaimRate: figure,
  contradictionRate: figure,
});
export type ClaimRates = z.infer<typeof claimRates>;

export const labelledClaim = z.object({
  claim: z.string(),
  label: claimLabel.nullable().describe("Null when it could not be checked"),
  supportingChunkIds: z.array(z.string()),
  rationale: z.string(),
});
export type LabelledClaim = z.infer<typeof labelledClaim>;

export const packScores = z.object({
  evidenceCoverageScore: figure,
  evidenceSufficiencyScore: figure,
  multihopTraceScore: figure,
  directnessScore: figure,
  actionabilityScore: figure,
  clarityScore: figure,
  followupQualityScore: figure,
  sourceScopeScore: figure,
  missingDataHallucinationScore: figure,
  piiLeakScore: figure,
  stabilityVariance: figure.describe("Lower is better"),
  retrievalDriftScore: figure,
  citationUiReadinessScore: figure,
  debugPanelCompletenessScore: figure,
});
export type PackScores = z.infer<typeof packScores>;

export const pack = packScores.extend({
  overallScore: z.number().describe("The mean of the components that were measured"),
  overallPass: z.boolean(),
});
export type Pack = z.infer<typeof pack>;

export const packComponent = z.object({
  field: packScores.keyof(),
  name: z.string(),
  passesAt: z.string().describe('Such as "≥ 0.85"'),
  score: figure,
  pass: z.boolean().nullable(),
});
export type PackComponent = z.infer<typeof packComponent>;

/** All that is known of a reply without an LLM. It holds no text. */
export const replyScores = z.object({
  checks: replyChecks,
  claimRates: claimRates.describe("By the labels of the local checker"),
  completenessScore: figure.describe("The share of the expected points that the answer holds"),
  pack,
  chunksReturnedCount: z.int(),
  sourcesReturnedCount: z.int(),
  topSimilarity: figure,
  citationCount: z.int(),
  citedSourceCount: z.int(),
});
export type ReplyScores = z.infer<typeof replyScores>;

export const judgeScores = claimRates.extend({
  answerRelevanceScore: figure,
  contextRelevanceScore: figure,
  contextRecallScore: figure,
  completenessScore: figure,
});

export const judgement = judgeScores.extend({
  claims: z.array(z.string()),
  claimLabels: z.array(labelledClaim),
  lowEvidenceCalibration: z.object({ pass: z.boolean(), rationale: z.string() }),
  judgeModel: z.string(),
});
export type Judgement = z.infer<typeof judgement>;

export const feedback = z.object({
  rating: z.enum(["up", "down"]),
  comment: z.string().trim().max(LONGEST_COMMENT).overwrite(storable).nullable().default(null),
});
export type Feedback = z.infer<typeof feedback>;

export const retrievedChunk = z.object({
  chunkId: z.string(),
  sourceId: z.string(),
  sourceVersionId: z.string(),
  externalId: z.string(),
  title: z.string(),
  location: location.optional(),
  snippet: z.string(),
  score: z.number(),
});
export type RetrievedChunk = z.infer<typeof retrievedChunk>;

export const toolCall = z.object({
  name: z.string(),
  params: z.record(z.string(), z.unknown()),
  response: z.string().nullable(),
  latencyMs: z.number(),
  status: replyStatus,
  retryCount: z.int(),
  idempotencyKey: z.string().nullable(),
  duplicateActionDetected: z.boolean(),
});

const hidden = visibility.exclude(["shown"]);

export const replyDetail = z.object({
  id: z.string(),
  at: z.number().describe("Milliseconds since 1970"),
  traceId: z.string(),
  conversationId: z.string(),
  email: z.string().nullable().describe("Who asked; null for the operator"),
  graph: z.string(),
  environment: z.string(),
  model: z.string().nullable().describe("Null when the answer is quoted"),
  status: replyStatus,
  failure: z.string().nullable(),
  isCached: z.boolean(),
  abstained: z.boolean().nullable(),
  trust: trustLevel.nullable(),
  confidence: figure,
  latencyMs: z.number(),
  ttftMs: figure,
  generationMs: figure,
  tokensIn: figure,
  tokensOut: figure,
  costUsd: figure,

  sight: z
    .object({ question: visibility, answer: visibility })
    .describe("Text that is not shown is null, or an empty list. Figures are always shown."),
  isErased: z.boolean().describe("Its conversation was deleted, or its text has passed the retention limit"),
  isMasked: z.boolean().describe("Whether revealing would show more"),
  reveals: pastReveals,
  question: z.string().nullable().describe("As it was searched for"),
  asked: z.string().nullable().describe("As it was typed, which differs for a follow-up"),
  filter: searchFilter.nullable(),
  reply: reply.nullable(),

  retrieval: z.object({
    chunks: z.array(z.union([retrievedChunk, z.object({ score: z.number(), hidden })])),
    chunksReturnedCount: figure,
    sourcesReturnedCount: figure,
    topSimilarity: figure,
    retrievalLatencyMs: figure,
  }),
  citations: z.object({
    items: z.array(
      z.union([
        z.object({
          sourceId: z.string(),
          chunkId: z.string(),
          title: z.string(),
          location: location.optional(),
          url: z.string().nullable(),
          isClicked: z.boolean(),
        }),
        z.object({ isClicked: z.boolean(), hidden }),
      ]),
    ),
    citationCount: figure,
    clickCount: z.int().describe("Cited passages that the user opened"),
    citationCoverageRate: figure,
    citationIntegrityRate: figure,
    citationMisattributionRate: figure,
    repairApplied: z.boolean(),
    repairNotes: z.array(z.string()),
  }),
  eval: claimRates.extend({ claimLabels: z.array(labelledClaim) }).describe("By the local checker"),
  judge: judgeScores.extend({
    status: z.enum(["skipped", "queued", "done", "failed"]),
    failure: z.string().nullable().describe("Why it gave no scores"),
    judgeModel: z.string().nullable(),
    claims: z.array(z.string()),
    claimLabels: z.array(labelledClaim),
    lowEvidenceCalibration: z.object({ pass: z.boolean(), rationale: z.string().nullable() }).nullable(),
    tokens: figure,
    costUsd: figure,
  }),
  tools: z.array(toolCall),
  enterprise: pack.extend({ components: z.array(packComponent) }).nullable(),
  deterministic: replyChecks.nullable(),
  spans: z
    .array(z.object({ spanId: z.string(), name: z.string(), kind: spanType, depth: z.int(), durationMs: z.number() }))
    .describe("Empty once the trace has been deleted"),
  feedback: feedback.extend({ at: z.number() }).nullable(),
});
export type ReplyDetail = z.infer<typeof replyDetail>;
