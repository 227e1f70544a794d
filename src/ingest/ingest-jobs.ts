import { hostname } from "node:os";
import { currentJobIn } from "../jobs/job-status.ts";
import { enqueueOnce } from "../jobs/queue.ts";
import type { WorkerOptions } from "../jobs/worker.ts";
import type { Embedders } from "../models/embedders.ts";
import { type Collection, getCollection } from "../sources/collections.ts";
import { pathRulesOf } from "../sources/path-readers.ts";
import { commonReaders } from "../sources/reader-lists.ts";
import type { Store } from "../store/store.ts";
import { embedPending } from "./embed-pending.ts";
import { IMPORT_JOB } from "./imports.ts";
import type { ReadingSettings } from "./reading/messages.ts";
import { runImport } from "./run-import.ts";
import { syncPath } from "./sync-path.ts";
import { asSyncOf } from "./trace-sync.ts";

export const SYNC_JOB = "sync";
export const EMBED_JOB = "embed";

// Every process that opens a SQLite file sees the same folders, whatever its container calls the host.
const hostOf = (store: Store) => `host:${store.dialect === "sqlite" ? "local" : hostname()}`;
export const modelsOf = (embedders: Embedders) => `embedder:${embedders.name}`;

export async function enqueueSync(store: Store, collection: Collection): Promise<string> {
  const affinity = hostOf(store);
  const lane = `sync:${collection.id}:${affinity}`;
  // The report names files from all over the folder.
  const readers = commonReaders((await pathRulesOf(store.db, collection.id)).map((rule) => rule.readers));
  return enqueueOnce(store, {
    kind: SYNC_JOB,
    title: `Sync ${collection.name}`,
    lane,
    affinity,
    readers: JSON.stringify(readers),
    payload: collection.id,
  });
}

export function enqueueEmbedding(store: Store, embedders: Embedders): Promise<string> {
  const affinity = modelsOf(embedders);
  return enqueueOnce(store, { kind: EMBED_JOB, title: "Embed passages", lane: affinity, affinity, payload: null });
}

export function ingestJobs(
  store: Store,
  embedders: Embedders,
  reading: ReadingSettings,
): Pick<WorkerOptions, "handlers" | "affinities"> {
  const { db } = store;
  return {
    affinities: [hostOf(store), modelsOf(embedders)],
    handlers: {
      [SYNC_JOB]: async (job) => {
        const collection = await getCollection(db, String(job.payload));
        return asSyncOf(collection, () => syncPath(db, collection, reading, job));
      },
      [IMPORT_JOB]: (job) => runImport(db, reading, job),
      [EMBED_JOB]: (job) => embedPending(store, embedders, job),
    },
  };
}

/** How long the running embedding job has left, or why the last one failed. */
export async function embeddingState(
  store: Store,
  embedders: Embedders,
): Promise<{ secondsLeft: number | null; error: string | null }> {
  const job = await currentJobIn(store.db, modelsOf(embedders));
  return { secondsLeft: job?.progress?.secondsLeft ?? null, error: job?.error ?? null };
}
