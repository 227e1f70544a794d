import type { Logger } from "pino";
import type { TraceRecord } from "#sdk";
import { OPERATOR } from "../../access/reader.ts";
import { findReader } from "../../access/users.ts";
import type { Reply } from "../../answer/shapes.ts";
import { messageOf } from "../../errors.ts";
import { enqueueOnce } from "../../jobs/queue.ts";
import type { WorkerOptions } from "../../jobs/worker.ts";
import type { LanguageModel, Models } from "../../models/models.ts";
import { passageOf } from "../../sources/chunk.ts";
import { getChunks } from "../../sources/read-sources.ts";
import type { Database, Store } from "../../store/store.ts";
import type { Tracing } from "../../traces/own/tracing.ts";
import { type Judged, judgeReply, type ReplyToJudge } from "./judge-reply.ts";
import { flagOf, usageOf } from "./reply-row.ts";
import type { RetrievedChunk } from "./shapes.ts";

export const JUDGE_JOB = "judge";

interface Judging {
  store: Store;
  models: Models;
  tracing: Tracing;
  log: Logger;
}

/** A worker with another judge leaves these replies alone, so text goes only where the one who took it meant. */
const affinityOf = (judge: LanguageModel) => `judge:${judge.name}`;

/** Counts the reply, and queues it if that makes the judged share fall short of the rate. */
export async function sampleForJudge(store: Store, judge: LanguageModel, rate: number, id: string): Promise<void> {
  const { value: count } = await store.db
    .insertInto("counters")
    .values({ name: "judgeable", value: 1 })
    .onConflict((conflict) => conflict.column("name").doUpdateSet((eb) => ({ value: eb("counters.value", "+", 1) })))
    .returning("value")
    .executeTakeFirstOrThrow();
  if (Math.floor(count * rate) === Math.floor((count - 1) * rate)) return;
  const queued = { judgeStatus: "queued", judgeModel: judge.name, judgeFailure: null } as const;
  await store.db.updateTable("replies").set(queued).where("id", "=", id).execute();
  const affinity = affinityOf(judge);
  await enqueueOnce(store, { kind: JUDGE_JOB, title: "Judge replies", lane: affinity, affinity, payload: null });
}

export function judgingJobs(judging: Judging): Pick<WorkerOptions, "handlers" | "affinities"> {
  const { judge } = judging.models;
  if (!judge) return { affinities: [], handlers: {} };
  const oldest = judging.store.db
    .selectFrom("replies")
    .select(["id", "userId", "sourceIds"])
    .where("judgeStatus", "=", "queued")
    .where("judgeModel", "=", judge.name)
    .orderBy("at")
    .limit(1);
  return {
    affinities: [affinityOf(judge)],
    handlers: {
      async [JUDGE_JOB]({ signal }) {
        for (let row = await oldest.executeTakeFirst(); row; row = await oldest.executeTakeFirst())
          await judgeStored(judging, judge, row, signal);
      },
    },
  };
}

async function judgeStored(
  { store: { db }, tracing, log }: Judging,
  judge: LanguageModel,
  { id, userId, sourceIds }: { id: string; userId: string | null; sourceIds: string },
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const row = db.updateTable("replies").where("id", "=", id);
  const reply = await readToJudge(db, id, userId);
  if (!reply) {
    const judgeFailure = "Its text or its sources were gone, or had changed, before the judge's turn.";
    return void (await row.set({ judgeStatus: "skipped", judgeFailure }).execute());
  }

  const attributes = { replyId: id, sourceIds: JSON.parse(sourceIds) };
  const { result, trace } = await tracing.measure("judge reply", attributes, () =>
    judgeReply(judge, reply, signal).catch((error: unknown): Judged => {
      signal.throwIfAborted();
      // A provider's message may quote the prompt.
      log.warn(`A reply was not judged: ${messageOf(error)}`);
      return { judgement: null, failure: "The call to the judge failed. The server's log says why." };
    }),
  );
  await db
    .updateTable("replyTexts")
    .set({ judgement: result.judgement && JSON.stringify(result.judgement) })
    .where("replyId", "=", id)
    .execute();
  await row.set(columnsOf(result, trace)).execute();
}

/** The passages are read now, as the one who asked: nothing is sent that has since been deleted or hidden. */
async function readToJudge(db: Database, id: string, userId: string | null): Promise<ReplyToJudge | undefined> {
  const text = await db.selectFrom("replyTexts").selectAll().where("replyId", "=", id).executeTakeFirst();
  const reader = userId === null ? OPERATOR : await findReader(db, "id", userId);
  if (!text?.reply || !reader) return undefined;
  const retrieved: RetrievedChunk[] = JSON.parse(text.retrieved);
  const ids = retrieved.map(({ chunkId }) => Number(chunkId));
  const chunks = await getChunks(db, reader, ids);
  const passages = retrieved.flatMap(({ chunkId, sourceVersionId }) => {
    const chunk = chunks.get(Number(chunkId));
    return chunk?.versionId === sourceVersionId ? { chunkId, text: passageOf(chunk.title, chunk) } : [];
  });
  const { answer }: Reply = JSON.parse(text.reply);
  return passages.length === retrieved.length ? { question: text.question, answer, passages } : undefined;
}

function columnsOf({ judgement, failure }: Judged, trace: TraceRecord) {
  const { tokensIn, tokensOut, costUsd } = usageOf(trace);
  return {
    judgeStatus: judgement ? ("done" as const) : ("failed" as const),
    judgeFailure: failure,
    judgeTokens: tokensIn === null || tokensOut === null ? null : tokensIn + tokensOut,
    judgeCostUsd: costUsd,
    ...(judgement && {
      judgeGroundedClaimRate: judgement.groundedClaimRate,
      judgeUnsupportedClaimRate: judgement.unsupportedClaimRate,
      judgeContradictionRate: judgement.contradictionRate,
      answerRelevanceScore: judgement.answerRelevanceScore,
      contextRelevanceScore: judgement.contextRelevanceScore,
      contextRecallScore: judgement.contextRecallScore,
      completenessScore: judgement.completenessScore,
      lowEvidencePass: flagOf(judgement.lowEvidenceCalibration.pass),
    }),
  };
}
