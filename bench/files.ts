// Large files through the built server, with searches meanwhile: `node bench/files.ts [NAME…]`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { describeMachine, median } from "./figures.ts";
import { LARGE_FILES } from "./large-files.ts";

const ROOT = join(import.meta.dirname, "..");
const COMMAND = join(ROOT, "bin/tracepilot.js");
const QUESTION = "How many weeks of parental leave does a new parent get?";
const run = promisify(execFile);

const chosen = process.argv.slice(2);
console.log(describeMachine());
for (const [name, make] of Object.entries(LARGE_FILES)) {
  if (chosen.length === 0 || chosen.includes(name)) console.log(name, await measure(name, make()));
}

async function measure(name: string, bytes: Buffer) {
  using data = mkdtempDisposableSync(join(tmpdir(), "tracepilot-bench-"));
  const env = { ...process.env, TRACEPILOT_DATA: data.path, PORT: "0", TRACEPILOT_RATE_LIMIT: "100000" };
  const tracepilot = async (...args: string[]) => (await run(process.execPath, [COMMAND, ...args], { env })).stdout;
  await tracepilot("ingest", join(ROOT, "e2e/handbook"));
  await tracepilot("users", "add", "bench@example.com", "--role", "admin");
  const authorization = `Bearer ${(await tracepilot("keys", "create", "bench@example.com")).trim()}`;
  const server = spawn(process.execPath, [COMMAND, "serve", "--json"], { env, stdio: ["ignore", "pipe", "ignore"] });
  const { url } = JSON.parse(String(await once(server.stdout, "data")));

  async function call(path: string, body?: FormData | Blob) {
    const method = body ? "POST" : "GET";
    const response = await fetch(`${url}/api${path}`, { method, body, headers: { authorization } });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  let asked = 0;
  async function search(): Promise<void> {
    // A new question each time, so that no cache answers it.
    const query = JSON.stringify({ query: `${QUESTION} ${"?".repeat(++asked % 1000)}` });
    const { results } = await call("/trace", new Blob([query], { type: "application/json" }));
    if (!results.some(({ externalId }: { externalId: string }) => externalId === "time-off.md"))
      throw new Error("The search lost its answer.");
  }

  try {
    await search();
    const idle = await megabytesOf(server.pid);
    const watching = new AbortController();
    const watched = Promise.all([
      repeat(watching.signal, 1000, () => timed(search)),
      // Without a key it needs no index, so it waits only for the server's thread.
      repeat(watching.signal, 50, () => timed(async () => (await fetch(`${url}/api/health`)).text())),
      repeat(watching.signal, 200, () => megabytesOf(server.pid)),
    ]);

    const start = performance.now();
    const form = new FormData();
    form.append("files", new File([new Uint8Array(bytes)], name));
    let [job] = (await call("/ingest", form)).jobs;
    for (; job.state !== "done"; job = await call(`/jobs/${job.id}`)) {
      if (job.error) throw new Error(job.error);
      await sleep(50);
    }
    // The status waits for the index to take the new passages in.
    const { passages } = await call("/status");
    const searchable = (performance.now() - start) / 1000;
    while ((await call("/status")).embedding) await sleep(1000);
    const embedded = (performance.now() - start) / 1000;
    watching.abort();

    const [searches, pings, memory] = await watched;
    return {
      megabytes: round(bytes.length / 2 ** 20),
      passages,
      secondsUntilSearchable: round(searchable),
      secondsUntilEmbedded: round(embedded),
      addedMegabytes: Math.round(Math.max(...memory) - idle),
      searches: searches.length,
      medianSearchMs: Math.round(median(searches)),
      slowestSearchMs: Math.round(Math.max(...searches)),
      longestStallMs: Math.round(Math.max(...pings)),
    };
  } finally {
    server.kill();
    await once(server, "close");
  }
}

async function repeat(until: AbortSignal, pauseMs: number, sample: () => Promise<number>): Promise<number[]> {
  const samples = [];
  while (!until.aborted) {
    samples.push(await sample());
    await sleep(pauseMs);
  }
  return samples;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The resident memory of a process and its children. */
async function megabytesOf(pid: number | undefined): Promise<number> {
  const { stdout } = await run("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return (
    rows.reduce((sum, [id, parent, kilobytes = 0]) => sum + (id === pid || parent === pid ? kilobytes : 0), 0) / 1024
  );
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
