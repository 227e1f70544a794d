import { tagPending } from "../entities/extract/tag-pending.ts";
import { enqueueOnce } from "../jobs/queue.ts";
import type { WorkerOptions } from "../jobs/worker.ts";
import type { App } from "./app.ts";

export const TAG_JOB = "tag";

const affinityOf = (model: string) => `tagger:${model}`;

/** Undefined when no model is set to find names. */
export async function enqueueTagging({ store, settings }: App): Promise<string | undefined> {
  if (!settings.nerModel) return undefined;
  const affinity = affinityOf(settings.nerModel);
  return enqueueOnce(store, { kind: TAG_JOB, title: "Find names", lane: affinity, affinity, payload: null });
}

export function taggingJobs({ store, models, settings }: App): Pick<WorkerOptions, "handlers" | "affinities"> {
  const model = settings.nerModel;
  if (!model) return { affinities: [], handlers: {} };
  return {
    affinities: [affinityOf(model)],
    handlers: { [TAG_JOB]: (job) => tagPending(store.db, models.local, model, job) },
  };
}
