import type { Reader } from "../../access/reader.ts";
import type { Answered } from "../../answer/answer.ts";
import { passageOf } from "../../sources/chunk.ts";
import { getChunks } from "../../sources/read-sources.ts";
import type { Database } from "../../store/store.ts";
import { scoreReply } from "../replies/score-reply.ts";
import { type CaseScores, type CaseText, caseText } from "../runs/shapes.ts";
import { expectsAbstention, type SuiteCase } from "../suite.ts";
import type { Evidence } from "./ground-claims.ts";
import { isAllowedSource, isExpectedSource, scoreGolden } from "./score-golden.ts";
import { driftScore, scoreRetrieval } from "./score-retrieval.ts";
import { stabilityVariance } from "./stability.ts";

/** One asking of a case's question, after its earlier ones. Its `sourceIds` and `degraded` cover those too. */
export interface Trial {
  standalone: string;
  answered: Answered;
  /** Null when a model has no price. */
  costUsd: number | null;
  latencyMs: number;
}

export interface CaseTrials {
  suiteCase: SuiteCase;
  /** The first is scored. The others measure stability. */
  trials: [Trial, ...Trial[]];
  baselineSources: string[] | undefined;
}

export async function scoreCase(
  db: Database,
  reader: Reader,
  { suiteCase, trials, baselineSources }: CaseTrials,
): Promise<{ scores: CaseScores; text: CaseText; sourceIds: string[] }> {
  const [{ standalone, answered, costUsd, latencyMs }] = trials;
  const { reply } = answered;
  const retrieved = answered.searched.search.results;
  const answers = trials.map((trial) => trial.answered.reply.answer);
  const degraded = trials.flatMap((trial) => trial.answered.reply.degraded);

  const golden = scoreGolden(suiteCase, reply, await evidenceOf(db, reader, answered), answered.language);
  const retrieval = scoreRetrieval(suiteCase, retrieved);
  const measured = {
    stabilityVariance: stabilityVariance(answers),
    retrievalDriftScore: driftScore(baselineSources, retrieved),
  };
  const sources = [...retrieved, ...reply.citations].map(({ externalId }) => externalId);
  const named = [...suiteCase.gold, ...(suiteCase.expectedSourcePrefixes ?? [])];
  const replyScores = scoreReply(standalone, answered, {
    ...measured,
    // What the case names keeps either list from being empty, which would mean "not measured".
    expectedSourceIds: retrieval ? [...named, ...sources.filter((one) => isExpectedSource(suiteCase, one))] : undefined,
    allowedSourceIds: suiteCase.allowedSources?.concat(sources.filter((one) => isAllowedSource(suiteCase, one))),
    expectedPoints: suiteCase.expectedPoints,
    mustCite: !expectsAbstention(suiteCase),
  });
  const facts = suiteCase.requiredValues?.length;

  return {
    scores: {
      passed: golden.passed,
      abstained: reply.abstained,
      trust: reply.trust,
      golden,
      retrieval,
      measures: {
        successRate: Number(golden.passed),
        citationIntegrity: replyScores.checks.citationIntegrityRate,
        recallAtK: retrieval?.recallAtK ?? null,
        ndcgAt10: retrieval?.ndcgAt10 ?? null,
        groundedClaimRate: golden.groundedClaimRate,
        citationCoverageRate: golden.citationCoverageRate,
        expectedFactsRate: facts ? golden.expectedFactsFound / facts : null,
        expectedPointsRate: replyScores.completenessScore,
        costUsd,
      },
      ...measured,
      overallScore: replyScores.pack.overallScore,
      replyScores,
      degradedStages: [...new Set(degraded.map(({ stage }) => stage))],
      model: reply.model,
      latencyMs,
      traceId: reply.traceId,
    },
    text: caseText.parse({
      ...reply,
      standalone,
      retrieved,
      otherAnswers: [...new Set(answers)].slice(1),
      degraded: [...new Map(degraded.map((one) => [one.stage, one])).values()],
    }),
    sourceIds: [...new Set(trials.flatMap(({ answered }) => sourcesIn(answered)))],
  };
}

function sourcesIn({ sourceIds, searched, reply }: Answered): string[] {
  return [...sourceIds, ...[...searched.search.results, ...reply.citations].map(({ sourceId }) => sourceId)];
}

async function evidenceOf(db: Database, reader: Reader, { reply, searched }: Answered): Promise<Evidence[]> {
  const ids = [...searched.search.results, ...reply.citations].map(({ chunkId }) => Number(chunkId));
  const chunks = await getChunks(db, reader, ids);
  return [...chunks.values()].map((chunk) => ({
    chunkId: String(chunk.id),
    sourceId: chunk.sourceId,
    text: passageOf(chunk.title, chunk),
  }));
}
