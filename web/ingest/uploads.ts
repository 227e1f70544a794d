import { useSyncExternalStore } from "react";
import { ApiError, failureOf, UNREACHABLE } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import type { Job } from "../backend/shapes.ts";
import { graphHeaders } from "../backend/tab-graph.ts";
import { jobsQuery } from "./jobs.ts";

const LARGEST_MEGABYTES = 100;

/** A file on its way to the server. Once it has a `jobId`, its job tells the rest. */
export interface Upload {
  id: number;
  name: string;
  /** The share of its bytes sent so far; unset while it waits its turn. */
  sent?: number;
  error?: string;
  jobId?: string;
}

// Kept outside React, so that uploads go on while the person looks at another page.
let uploads: Upload[] = [];
let lastId = 0;
let queue = Promise.resolve();
const listeners = new Set<() => void>();

function publish(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useUploads = () => useSyncExternalStore(subscribe, () => uploads);
export const isUnsent = (upload: Upload) => !upload.jobId && !upload.error;
export const forgetUploads = (matches: (upload: Upload) => boolean) => publish(uploads.filter((one) => !matches(one)));

addEventListener("beforeunload", (event) => {
  if (uploads.some(isUnsent)) event.preventDefault();
});

/** One request a file, in turn: each has its own progress, and one that fails does not take the others with it. */
export function upload(files: File[], readers: string[]): void {
  // Files that are still waiting go to the graph that they were dropped on, even after a switch.
  const headers = graphHeaders();
  const added = files.map((file) => ({ file, id: ++lastId }));
  publish([...uploads, ...added.map(({ file, id }) => ({ id, name: file.name }))]);
  for (const { file, id } of added) {
    const update = (change: Partial<Upload>) =>
      publish(uploads.map((one) => (one.id === id ? { ...one, ...change } : one)));
    queue = queue.then(async () => {
      try {
        update({ sent: 0 });
        const jobs = await send(file, readers, headers, (sent) => update({ sent }));
        queryClient.setQueryData(jobsQuery.queryKey, (known = []) => [
          ...jobs.filter((job) => !known.some((other) => other.id === job.id)),
          ...known,
        ]);
        update({ jobId: jobs[0]?.id });
      } catch (error) {
        update({ error: error instanceof Error ? error.message : String(error) });
      }
    });
  }
  queue = queue.then(() => void queryClient.invalidateQueries(jobsQuery));
}

/** By XMLHttpRequest, because fetch does not report how much of a request has been sent. */
function send(
  file: File,
  readers: string[],
  headers: Record<string, string>,
  onProgress: (share: number) => void,
): Promise<Job[]> {
  if (file.size > LARGEST_MEGABYTES * 2 ** 20)
    throw new Error(`It is larger than the limit of ${LARGEST_MEGABYTES} MB.`);
  const form = new FormData();
  form.append("files", file);
  if (readers.length > 0) form.append("readers", readers.join(","));
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/ingest");
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new ApiError(UNREACHABLE));
    request.onload = () => {
      const body: { jobs?: Job[] } | null = request.response;
      if (body?.jobs) resolve(body.jobs);
      else reject(failureOf(request.status, body));
    };
    request.send(form);
  });
}
