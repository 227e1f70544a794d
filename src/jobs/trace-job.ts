import type { Tracer } from "#sdk";
import { findReader } from "../access/users.ts";
import type { Database } from "../store/store.ts";
import type { LeasedJob } from "./queue.ts";

/** Makes one attempt at a job a trace. Its title is for those who may see the job. */
export async function traceJob<Result>(
  { db, tracer }: { db: Database; tracer: Tracer },
  job: LeasedJob,
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const owner = job.ownerId === null ? undefined : await findReader(db, "id", job.ownerId);
  const readers = job.ownerId === null ? JSON.parse(job.readers ?? '["everyone"]') : undefined;
  const attributes = { job: job.kind, attempt: job.attempts, input: job.title, readers };
  // The result stays out of the trace, since it may name files that are restricted later.
  const result = Promise.withResolvers<Result>();
  await tracer.trace(`${job.kind} job`, { type: "custom", userId: owner?.email, attributes, signal }, async () =>
    result.resolve(await work()),
  );
  return result.promise;
}
