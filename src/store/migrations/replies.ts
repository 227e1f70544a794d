import { sql } from "kysely";
import type { Database } from "../store.ts";

export async function addReplies(db: Database): Promise<void> {
  const real = "double precision";
  const columns = (type: string, names: string) => names.split(/\s+/).map((name) => `"${name}" ${type}`);
  const ofReply = `"replyId" text primary key references replies (id) on delete cascade`;
  const replies = [
    "id text primary key",
    ...columns(`${real} not null`, "at latencyMs"),
    ...columns("integer not null", "hour isCached"),
    ...columns("text not null", "traceId graph conversationId environment status judgeStatus"),
    ...columns("text", "userId email model failure trust failedChecks judgeFailure judgeModel"),
    ...columns(
      "integer",
      `abstained chunksReturnedCount sourcesReturnedCount citationCount citedSourceCount repairedCitations
      droppedClaims piiLeakDetected abstentionPass overallPass citationUiReadinessPass missingDataHallucinationPass
      stabilityPass lowEvidencePass`,
    ),
    ...columns(
      real,
      `ttftMs retrievalLatencyMs generationMs tokensIn tokensOut costUsd confidence topSimilarity citationCoverageRate
      citationIntegrityRate retrievalRelevanceProxy groundedClaimRate unsupportedClaimRate contradictionRate
      overallScore judgeTokens judgeCostUsd judgeGroundedClaimRate judgeUnsupportedClaimRate judgeContradictionRate
      answerRelevanceScore contextRelevanceScore contextRecallScore completenessScore`,
    ),
    `"sourceIds" text not null`,
    "scores text",
  ];

  const statements = [
    `create table replies (${replies})`,
    `create index replies_at on replies (at)`,
    `create index replies_conversation on replies ("conversationId", at)`,
    `create index replies_judged on replies ("judgeStatus", at)`,
    `create table "replyTexts" (
      ${ofReply}, question text not null, asked text not null, filter text, reply text, retrieved text not null,
      judgement text)`,
    `create table feedback (${ofReply}, rating text not null, comment text, at ${real} not null)`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
