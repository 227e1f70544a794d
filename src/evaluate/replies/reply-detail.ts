import { revealsOf, visibilityOfFound } from "../../access/masking.ts";
import type { UserReader } from "../../access/reader.ts";
import type { Reply } from "../../answer/shapes.ts";
import type { Database } from "../../store/store.ts";
import { clickedChunkIds } from "../../traces/own/clicks.ts";
import { OWN_PROJECT } from "../../traces/projects.ts";
import { waterfallOf } from "../../traces/read-trace.ts";
import { labelledClaimsOf } from "./claim-rates.ts";
import { withoutHiddenWords } from "./follow-ups.ts";
import { type OpenedReply, openReply, subjectOfReply } from "./open-reply.ts";
import { componentsOf } from "./pack-components.ts";
import type { Judgement, ReplyDetail, ReplyScores, RetrievedChunk } from "./shapes.ts";

/** Everything that is known of one reply, masked for its viewer. */
export async function detailOf(db: Database, viewer: UserReader, replyId: string): Promise<ReplyDetail> {
  const opened = await openReply(db, viewer, replyId);
  const { row, text, sight } = opened;
  const { id, at, traceId, conversationId, email, graph, environment, model, status, failure, trust, confidence } = row;
  const { latencyMs, ttftMs, generationMs, tokensIn, tokensOut, costUsd } = row;
  const { groundedClaimRate, unsupportedClaimRate, contradictionRate } = row;
  const scores: ReplyScores | null = JSON.parse(row.scores ?? "null");
  const stored: Reply | null = JSON.parse(text?.reply ?? "null");
  const reply = sight.derived === "shown" ? stored : null;
  const [asking] = await withoutHiddenWords(
    db,
    viewer,
    text && sight.question === "shown" ? [{ ...text, conversationId }] : [],
  );
  const sourceIds: string[] = JSON.parse(row.sourceIds);
  const spans = await waterfallOf(db, { projectId: OWN_PROJECT, traceId });
  const feedback = await db
    .selectFrom("feedback")
    .select(["rating", "comment", "at"])
    .where("replyId", "=", id)
    .executeTakeFirst();

  return {
    ...{ id, at, traceId, conversationId, email, graph, environment, model, status, failure, trust, confidence },
    ...{ latencyMs, ttftMs, generationMs, tokensIn, tokensOut, costUsd },
    isCached: row.isCached === 1,
    abstained: row.abstained === null ? null : row.abstained === 1,
    sight: { question: sight.question, answer: sight.derived },
    isErased: !text,
    isMasked: text !== undefined && [sight.question, ...sourceIds.map(sight.source)].includes("masked"),
    reveals: await revealsOf(db, subjectOfReply(id)),
    question: asking?.question ?? null,
    asked: asking?.asked ?? null,
    filter: JSON.parse(asking?.filter ?? "null"),
    reply,
    retrieval: retrievalOf(opened),
    citations: citationsOf(opened, stored, scores, await clickedChunkIds(db, traceId)),
    eval: {
      groundedClaimRate,
      unsupportedClaimRate,
      contradictionRate,
      claimLabels: reply ? labelledClaimsOf(reply) : [],
    },
    judge: judgeOf(opened),
    tools: [],
    enterprise: scores && { ...scores.pack, components: componentsOf(scores.pack) },
    deterministic: scores?.checks ?? null,
    spans: spans.map(({ spanId, name, type, depth, durationMs }) => ({ spanId, name, kind: type, depth, durationMs })),
    // A comment may quote the answer.
    feedback: feedback ? { ...feedback, comment: sight.derived === "shown" ? feedback.comment : null } : null,
  };
}

function retrievalOf({ row, text, sight }: OpenedReply): ReplyDetail["retrieval"] {
  const { chunksReturnedCount, sourcesReturnedCount, topSimilarity, retrievalLatencyMs } = row;
  const retrieved: RetrievedChunk[] = JSON.parse(text?.retrieved ?? "[]");
  const chunks = retrieved.map((chunk) => {
    const hidden = visibilityOfFound(sight, chunk.sourceId);
    return hidden === "shown" ? chunk : { score: chunk.score, hidden };
  });
  return { chunks, chunksReturnedCount, sourcesReturnedCount, topSimilarity, retrievalLatencyMs };
}

function citationsOf(
  { row, sight }: OpenedReply,
  reply: Reply | null,
  scores: ReplyScores | null,
  clicked: string[],
): ReplyDetail["citations"] {
  const { citationCount, citationCoverageRate, citationIntegrityRate, repairedCitations, droppedClaims } = row;
  const items = (reply?.citations ?? []).map(({ sourceId, chunkId, title, location, url }) => {
    const [hidden, isClicked] = [visibilityOfFound(sight, sourceId), clicked.includes(chunkId)];
    return hidden === "shown" ? { sourceId, chunkId, title, location, url, isClicked } : { isClicked, hidden };
  });
  const repairNotes = [
    ...(repairedCitations ? [`Sentences whose citation was corrected: ${repairedCitations}.`] : []),
    ...(droppedClaims ? [`Sentences withheld for having no source: ${droppedClaims}.`] : []),
  ];
  return {
    items,
    citationCount,
    clickCount: clicked.length,
    citationCoverageRate,
    citationIntegrityRate,
    citationMisattributionRate: scores?.checks.citationMisattributionRate ?? null,
    repairApplied: repairNotes.length > 0,
    repairNotes,
  };
}

function judgeOf({ row, text, sight }: OpenedReply): ReplyDetail["judge"] {
  const { judgeModel, answerRelevanceScore, contextRelevanceScore, contextRecallScore, completenessScore } = row;
  const judgement: Judgement | null = sight.derived === "shown" ? JSON.parse(text?.judgement ?? "null") : null;
  const rationale = judgement?.lowEvidenceCalibration.rationale ?? null;
  return {
    ...{ judgeModel, answerRelevanceScore, contextRelevanceScore, contextRecallScore, completenessScore },
    status: row.judgeStatus,
    failure: row.judgeFailure,
    claims: judgement?.claims ?? [],
    claimLabels: judgement?.claimLabels ?? [],
    groundedClaimRate: row.judgeGroundedClaimRate,
    unsupportedClaimRate: row.judgeUnsupportedClaimRate,
    contradictionRate: row.judgeContradictionRate,
    lowEvidenceCalibration: row.lowEvidencePass === null ? null : { pass: row.lowEvidencePass === 1, rationale },
    tokens: row.judgeTokens,
    costUsd: row.judgeCostUsd,
  };
}
