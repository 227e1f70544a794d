import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

// A thread of its own, because a parser may never yield, and V8's limit leaves out buffers and WebAssembly.
const CHECK_MS = 100;
const mostBytes = Number(workerData) * 2 ** 20;
const parent = process.ppid;

setInterval(() => {
  const isOverLimit = process.memoryUsage.rss() > mostBytes;
  if (isOverLimit) writeSync(2, "out of memory");
  if (isOverLimit || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, CHECK_MS);
