import { Worker } from "node:worker_threads";

const PATIENCE_MS = 3000;
const SENT = 1;
const FAILED = 2;

const POST_ALL = `
const { url, headers, bodies, outcome } = require("node:worker_threads").workerData;
Promise.all(bodies.map((body) => fetch(url, { method: "POST", headers, body, redirect: "error" })))
  .then((responses) => responses.every((response) => response.ok), () => false)
  .then((isSent) => {
    Atomics.store(outcome, 0, isSent ? ${SENT} : ${FAILED});
    Atomics.notify(outcome, 0);
  });`;

/**
 * After an uncaught error or `process.exit`, the event loop is gone, yet that trace is the one most wanted. A worker
 * thread has its own loop, so it posts while this thread waits.
 */
export function postAtExit(url: string, headers: Record<string, string>, bodies: string[]): void {
  const outcome = new Int32Array(new SharedArrayBuffer(4));
  // Without the host's flags and NODE_OPTIONS, so that none of its preloaded modules runs again.
  const env = { ...process.env, NODE_OPTIONS: "" };
  new Worker(POST_ALL, { eval: true, execArgv: [], env, workerData: { url, headers, bodies, outcome } }).unref();
  Atomics.wait(outcome, 0, 0, PATIENCE_MS);
  if (outcome[0] !== SENT) throw new Error("The process exited, and the last export failed.");
}
