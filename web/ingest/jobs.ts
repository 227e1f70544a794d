import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../backend/client.ts";
import type { Job } from "../backend/shapes.ts";

export const isUnfinished = (job: Job) => job.state === "queued" || job.state === "running";

export const jobsQuery = queryOptions({
  queryKey: ["jobs"],
  // Routine jobs push a dead letter out of the newest hundred, so those are asked for by themselves.
  async queryFn() {
    const lists = await Promise.all([{}, { state: "dead" as const }].map((query) => bodyOf(api.jobs.$get({ query }))));
    return [...new Map(lists.flatMap(({ jobs }) => jobs).map((job) => [job.id, job])).values()];
  },
  refetchInterval: ({ state }) => (state.data?.some(isUnfinished) ? 700 : 5000),
});

/** What is under way or needs attention, and how the given uploads ended. */
export function worthShowing(jobs: Job[], uploaded: Set<string | undefined>): Job[] {
  return jobs.filter((job) => {
    if (job.state === "dead" || uploaded.has(job.id)) return true;
    // A sync that finds nothing to do is over before it reports progress, and would only flicker.
    if (isUnfinished(job)) return job.kind === "import" || job.progress !== null || job.error !== null;
    if (!job.result?.failed.length) return false;
    // A folder reports its bad files on every sync, and only the last report still holds.
    return !jobs.some(
      (later) => later.title === job.title && later.state === "done" && later.createdAt > job.createdAt,
    );
  });
}
