import { Worker } from "node:worker_threads";
import { messageOf } from "../../../errors.ts";
import { ModelsClosedError } from "../errors.ts";
import { NativeGate } from "./native-gate.ts";
import type { Call, Reply } from "./serve.ts";

const openGates = new Set<NativeGate>();

process.on("exit", () => {
  for (const gate of openGates) gate.closeSync();
});

/** Calls a worker thread that starts on demand, starts again after a crash, and lets the process end while idle. */
export class Thread<Request, Result> {
  readonly #entry: URL;
  readonly #pending = new Map<number, PromiseWithResolvers<Result>>();
  #running: { worker: Worker; gate: NativeGate } | undefined;
  #lastId = 0;
  #closed: Promise<void> | undefined;

  constructor(entry: URL) {
    this.#entry = entry;
  }

  async call(request: Request): Promise<Result> {
    if (this.#closed) throw new ModelsClosedError();
    this.#running ??= this.#start();
    const call: Call<Request> = { id: ++this.#lastId, request };
    const reply = Promise.withResolvers<Result>();
    this.#running.worker.postMessage(call);
    this.#running.worker.ref();
    this.#pending.set(call.id, reply);
    return reply.promise;
  }

  close(): Promise<void> {
    this.#closed ??= this.#stop();
    return this.#closed;
  }

  async #stop(): Promise<void> {
    this.#rejectPending(new ModelsClosedError());
    if (!this.#running) return;
    const { worker, gate } = this.#running;
    worker.ref();
    await gate.close();
    await worker.terminate();
  }

  #start(): { worker: Worker; gate: NativeGate } {
    const gate = new NativeGate();
    // The parent's flags, such as --eval or --inspect, do not suit a worker.
    const worker = new Worker(this.#entry, { workerData: gate.memory, execArgv: [] });
    openGates.add(gate);
    let cause: unknown;
    worker.on("message", (reply: Reply<Result>) => this.#settle(reply));
    worker.on("error", (error) => {
      cause = error;
    });
    worker.on("exit", (code) => {
      gate.forgetCalls();
      openGates.delete(gate);
      this.#running = undefined;
      const reason = cause === undefined ? `exit code ${code}` : messageOf(cause);
      this.#rejectPending(new Error(`A model thread stopped (${reason}). The next call starts it again.`, { cause }));
    });
    return { worker, gate };
  }

  #settle(reply: Reply<Result>): void {
    const call = this.#pending.get(reply.id);
    if (!call) return;
    this.#pending.delete(reply.id);
    if (this.#pending.size === 0) this.#running?.worker.unref();
    if ("error" in reply) call.reject(new Error(reply.error));
    else call.resolve(reply.result);
  }

  #rejectPending(error: Error): void {
    for (const call of this.#pending.values()) call.reject(error);
    this.#pending.clear();
  }
}
