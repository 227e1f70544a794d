import type { Reader } from "../access/reader.ts";
import { resolvePending } from "../entities/resolve/resolve-pending.ts";
import type { Reviewing } from "../entities/resolve/review.ts";
import { ingestJobs, modelsOf } from "../ingest/ingest-jobs.ts";
import { enqueueOnce } from "../jobs/queue.ts";
import type { WorkerOptions } from "../jobs/worker.ts";
import type { App } from "./app.ts";
import { taggingJobs } from "./tag-names.ts";

export const RESOLVE_JOB = "resolve";

export function enqueueResolution({ store, models }: App): Promise<string> {
  const affinity = modelsOf(models.embedders);
  const lane = `${RESOLVE_JOB}:${affinity}`;
  return enqueueOnce(store, { kind: RESOLVE_JOB, title: "Resolve names", lane, affinity, payload: null });
}

/** Those of ingest, and the finding and resolution of names that follow them. */
export function indexingJobs(app: App): Pick<WorkerOptions, "handlers" | "affinities"> {
  const { store, models } = app;
  const { handlers, affinities } = ingestJobs(store, models.embedders, app.settings.reading);
  const tagging = taggingJobs(app);
  return {
    affinities: [...affinities, ...tagging.affinities],
    handlers: {
      ...handlers,
      ...tagging.handlers,
      [RESOLVE_JOB]: (job) => resolvePending(store.db, models, job.signal),
    },
  };
}

export async function namesSeenBy(app: App, reader: Reader, graph: string): Promise<Reviewing> {
  const index = await app.indexes(graph);
  return { graph, reader, names: index.names, chunks: index.chunks, view: index.scope(reader, {}).entities };
}
