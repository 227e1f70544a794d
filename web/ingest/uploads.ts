import { useSyncExternalStore } from "react";
import { ApiError, failureOf, UNREACHABLE } from "../backend/client.ts";
import type { Job } from "../backend/shapes.ts";
import { graphHeaders } from "../backend/tab-graph.ts";
import { type Offer, sortOut } from "./dropped-files.ts";
import type { FileProblem } from "./file-problems.tsx";
import { refreshJobs } from "./jobs.ts";

export interface Uploads {
  /** The file on its way, and the share of its bytes sent so far. */
  current?: { name: string; sent: number };
  /** The files behind it. A folder counts as one until it has been opened. */
  waiting: number;
  /** The files that the server does not have. */
  problems: FileProblem[];
  /** The jobs that tell the rest for the others. */
  jobIds: Set<string>;
}

// Kept outside React, so that uploads go on while the person looks at another page.
let uploads: Uploads = { waiting: 0, problems: [], jobIds: new Set() };
let queue = Promise.resolve();
const listeners = new Set<() => void>();

function publish(change: Partial<Uploads>): void {
  uploads = { ...uploads, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useUploads = () => useSyncExternalStore(subscribe, () => uploads);
export const forgetProblems = () => publish({ problems: [] });
export const isSending = ({ current, waiting }: Uploads) => current !== undefined || waiting > 0;

addEventListener("beforeunload", (event) => {
  if (isSending(uploads)) event.preventDefault();
});

function failure(name: string, error: unknown): FileProblem {
  return { name, outcome: "failed", reason: error instanceof Error ? error.message : String(error) };
}

/** One request a file, in turn: each has its own progress, and one that fails does not take the others with it. */
export async function upload(offers: Offer[], readers: string[]): Promise<void> {
  // Files that are still waiting go to the graph that they were dropped on, even after a switch.
  const headers = graphHeaders();
  publish({ waiting: uploads.waiting + offers.length });
  const { files, problems } = await sortOut(offers).catch((error: unknown) => ({
    files: [],
    problems: offers.map(({ name }) => failure(name, error)),
  }));
  const offered = new Set([...files, ...problems].map(({ name }) => name));
  publish({
    waiting: uploads.waiting - offers.length + files.length,
    problems: [...problems, ...uploads.problems.filter(({ name }) => !offered.has(name))],
  });
  queue = queue.then(async () => {
    for (const [at, file] of files.entries()) {
      await sendAndTrack(file, readers, headers);
      // After the first, the list finds unfinished jobs, and keeps itself up to date.
      if (at === 0 || at === files.length - 1) await refreshJobs();
      publish({ current: undefined });
    }
  });
}

async function sendAndTrack(file: File, readers: string[], headers: Record<string, string>): Promise<void> {
  const { name } = file;
  publish({ current: { name, sent: 0 }, waiting: uploads.waiting - 1 });
  try {
    const jobs = await send(file, readers, headers, (sent) => publish({ current: { name, sent } }));
    for (const { id } of jobs) uploads.jobIds.add(id);
  } catch (error) {
    publish({ problems: [failure(name, error), ...uploads.problems] });
  }
}

/** By XMLHttpRequest, because fetch does not report how much of a request has been sent. */
function send(
  file: File,
  readers: string[],
  headers: Record<string, string>,
  onProgress: (share: number) => void,
): Promise<Job[]> {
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
