type Json = string;
/** Milliseconds since 1970. */
type Time = number;
/** Both are null when they were not measured, or do not apply. */
type Figure = number | null;
type Verdict = 0 | 1 | null;
/** Such as `,length,piiLeak,`, or `,,` for none. */
type Names = string;

export interface RepliesSchema {
  /** Every reply in production. These rows hold no text of a question or a source. */
  replies: {
    id: string;
    at: Time;
    /** Hours since 1970, so that both stores group alike. */
    hour: number;
    traceId: string;
    /** Both are null for the operator. */
    userId: string | null;
    email: string | null;
    graph: string;
    /** A conversation or a Studio session. A lone question has the reply's own id here. */
    conversationId: string;
    /** Null when the answer is quoted. */
    model: string | null;
    environment: string;
    status: "ok" | "error" | "aborted";
    /** What failed or was degraded, in words of our own. */
    failure: string | null;
    isCached: 0 | 1;
    /** Every source that was retrieved for it. */
    sourceIds: Json;

    latencyMs: number;
    ttftMs: Figure;
    retrievalLatencyMs: Figure;
    generationMs: Figure;
    tokensIn: Figure;
    tokensOut: Figure;
    costUsd: Figure;

    /** `ReplyScores`. It and the columns down to the judge's are null unless the status is `ok`. */
    scores: Json | null;
    abstained: Verdict;
    trust: "grounded" | "review" | "warning" | null;
    confidence: Figure;
    chunksReturnedCount: Figure;
    sourcesReturnedCount: Figure;
    topSimilarity: Figure;
    citationCount: Figure;
    citedSourceCount: Figure;
    repairedCitations: Figure;
    droppedClaims: Figure;
    citationCoverageRate: Figure;
    citationIntegrityRate: Figure;
    retrievalRelevanceProxy: Figure;
    piiLeakDetected: Verdict;
    abstentionPass: Verdict;
    failedChecks: Names | null;
    groundedClaimRate: Figure;
    unsupportedClaimRate: Figure;
    contradictionRate: Figure;
    overallScore: Figure;
    overallPass: Verdict;
    citationUiReadinessPass: Verdict;
    missingDataHallucinationPass: Verdict;
    stabilityPass: Verdict;

    judgeStatus: "skipped" | "queued" | "done" | "failed";
    judgeFailure: string | null;
    judgeModel: string | null;
    judgeTokens: Figure;
    judgeCostUsd: Figure;
    judgeGroundedClaimRate: Figure;
    judgeUnsupportedClaimRate: Figure;
    judgeContradictionRate: Figure;
    answerRelevanceScore: Figure;
    contextRelevanceScore: Figure;
    contextRecallScore: Figure;
    completenessScore: Figure;
    lowEvidencePass: Verdict;
  };
  /** Deleted with the reply's conversation, and at the age at which traces are. */
  replyTexts: {
    replyId: string;
    /** As it was searched for, and as it was typed. */
    question: string;
    asked: string;
    /** `SearchFilter`. */
    filter: Json | null;
    /** `Reply`; null unless the status is `ok`. */
    reply: Json | null;
    /** `RetrievedChunk[]`, best first. */
    retrieved: Json;
    /** `Judgement`. */
    judgement: Json | null;
  };
  /** By the user who asked. The comment goes when the reply's text does. */
  feedback: { replyId: string; rating: "up" | "down"; comment: string | null; at: Time };
}
