import { setTimeout as sleep } from "node:timers/promises";
import { OPERATOR } from "../access/reader.ts";
import { countAllMerges, type MergeCounts } from "../entities/resolve/count-merges.ts";
import { Problem } from "../errors.ts";
import { enqueueEmbedding, enqueueSync } from "../ingest/ingest-jobs.ts";
import { holderOf, openPath } from "../ingest/open-path.ts";
import { type IngestReport, ingestReport } from "../ingest/source-writer.ts";
import { getJob, type JobStatus } from "../jobs/job-status.ts";
import { startWorker } from "../jobs/worker.ts";
import type { Degradation } from "../search/shapes.ts";
import { clearExclusions } from "../sources/manage-sources.ts";
import type { App } from "./app.ts";
import { enqueueResolution, indexingJobs } from "./resolve-names.ts";
import { enqueueTagging } from "./tag-names.ts";

const POLL_MS = 25;

export interface IngestOptions {
  readers?: string[];
  /** Brings back sources that were removed although their files remain. */
  restore?: boolean;
}

/**
 * Syncs the paths, embeds their text and resolves their names. The work goes through the queue, so a running server may
 * take a share, and whatever is left after a crash is finished by the next process that runs jobs.
 */
export async function ingestPaths(
  app: App,
  paths: string[],
  options: IngestOptions = {},
): Promise<IngestReport & { merges: MergeCounts; degraded: Degradation[] }> {
  const { store, models } = app;
  const total: IngestReport = { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: [], failed: [] };
  const opened: { path: string; location: string }[] = [];
  for (const path of new Set(paths)) {
    try {
      opened.push({ path, location: await openPath(store.db, app.graph, path, options.readers) });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      total.failed.push({ name: path, reason: error.message.replace(`${path}: `, "") });
    }
  }

  // By collection: paths that overlap share one sync.
  const syncs = new Map<string, { path: string; jobId: string }>();
  const held = [];
  for (const { path, location } of opened) {
    const holder = await holderOf(store.db, app.graph, location);
    if (options.restore) await clearExclusions(store.db, holder);
    held.push({ path, collection: holder.collection });
  }
  for (const { path, collection } of held) {
    if (!syncs.has(collection.id)) syncs.set(collection.id, { path, jobId: await enqueueSync(store, collection) });
  }

  const worker = startWorker({
    store,
    log: app.log,
    tracer: app.tracing.tracer,
    ...indexingJobs(app),
  });
  const outcomeOf = async (id: string): Promise<JobStatus> => {
    worker.wake();
    for (;;) {
      const job = await getJob(store.db, OPERATOR, id);
      if (job.state === "done" || job.error !== null) return job;
      await sleep(POLL_MS);
    }
  };
  try {
    for (const { path, jobId } of syncs.values()) {
      const { result, error } = await outcomeOf(jobId);
      if (error === null) addTo(total, ingestReport.parse(result));
      else total.failed.push({ name: path, reason: error });
    }
    const { error } = await outcomeOf(await enqueueEmbedding(store, models.embedders));
    const reason = `The text is searchable by keywords only, because embedding failed. ${error}`;
    const degraded: Degradation[] = error === null ? [] : [{ stage: "embeddings", reason }];
    const taggingId = await enqueueTagging(app);
    const tagging = taggingId === undefined ? undefined : await outcomeOf(taggingId);
    if (tagging?.error) degraded.push({ stage: "entities", reason: `Names are found by rules only. ${tagging.error}` });
    const resolution = await outcomeOf(await enqueueResolution(app));
    if (error === null && resolution.error !== null)
      degraded.push({ stage: "entities", reason: `Names are joined by spelling only. ${resolution.error}` });
    return { ...total, merges: await countAllMerges(store.db, app.graph), degraded };
  } finally {
    await worker.stop();
  }
}

function addTo(total: IngestReport, report: IngestReport): void {
  for (const count of ["added", "updated", "unchanged", "removed"] as const) total[count] += report[count];
  for (const list of ["skipped", "failed"] as const) total[list] = total[list].concat(report[list]);
}
