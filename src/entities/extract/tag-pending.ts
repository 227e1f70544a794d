import { activeSpan } from "#sdk";
import { untilAborted } from "../../jobs/until-aborted.ts";
import type { JobContext } from "../../jobs/worker.ts";
import type { LocalModels } from "../../models/local/types.ts";
import { revise } from "../../sources/revision.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import { encodeMentions } from "../mention.ts";
import { extractOutdated } from "./extract-outdated.ts";
import { modelMentions } from "./model-mentions.ts";

/** What a crash can lose, and how long shutting down may wait. */
const BATCH = 8;

/**
 * Has the model read every chunk that it has not. Its names are stored apart from the rules', and a chunk is then
 * marked as outdated, so one piece of code joins the two however often either is run.
 */
export async function tagPending(
  db: Database,
  models: LocalModels,
  model: string,
  job: Pick<JobContext, "signal" | "report">,
): Promise<void> {
  const pending = await db
    .selectFrom("chunks")
    .select(["id", "sourceId"])
    // Unlike "!=", this can use the index.
    .where((eb) => eb("tagger", "<", model).or("tagger", ">", model))
    .execute();
  activeSpan()?.setAttributes({ passages: pending.length, routine: pending.length === 0 || undefined });
  if (pending.length === 0) return;
  await untilAborted(models.prepare(model), job.signal);

  let done = 0;
  for (const sources of batchesOf([...Map.groupBy(pending, ({ sourceId }) => sourceId).values()], BATCH)) {
    for (const batch of batchesOf(sources.flat(), BATCH)) {
      job.signal.throwIfAborted();
      await tagChunks(db, models, model, batch);
      done += batch.length;
      job.report(done, pending.length);
    }
    await extractOutdated(db);
  }
}

async function tagChunks(db: Database, models: LocalModels, model: string, batch: { id: number }[]): Promise<void> {
  const ids = batch.map(({ id }) => id);
  const chunks = await db.selectFrom("chunks").select(["id", "versionId", "text"]).where("id", "in", ids).execute();
  const texts = chunks.map(({ text }) => text);
  const spans = await models.tag(model, texts, "indexing");
  await revise(db, async (trx) => {
    for (const [at, { id, versionId, text }] of chunks.entries()) {
      await trx
        .updateTable("chunks")
        .set({ tags: encodeMentions(modelMentions(text, spans[at] ?? [])), tagger: model, extractor: 0 })
        .where("id", "=", id)
        .where("versionId", "=", versionId)
        .execute();
    }
  });
}
