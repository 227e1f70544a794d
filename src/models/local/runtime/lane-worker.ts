import type { InferenceSession } from "onnxruntime-node";
import type { Priority } from "../types.ts";
import type { Sequence } from "./sequences.ts";
import { gate, serve } from "./serve.ts";

/** Every lane gets the same batch. */
export interface Batch {
  graphPath: string;
  threads: number;
  priority: Priority;
  sequences: Sequence[];
  /** Shared by the lanes: the index of the first sequence that none has taken. */
  cursor: Int32Array<SharedArrayBuffer>;
}

/** The outputs of the sequences that one lane took, by index in the batch. */
export type Share = Map<number, Float32Array>;

interface Job extends PromiseWithResolvers<Share> {
  batch: Batch;
  share: Share;
}

const onnxruntime = await gate.pass(() => import("onnxruntime-node"));
const sessions = new Map<string, InferenceSession>();
const queues: Record<Priority, Job[]> = { question: [], indexing: [] };
let isWorking = false;

const inbox = serve((batch: Batch): Promise<Share> => {
  const job: Job = { batch, share: new Map(), ...Promise.withResolvers<Share>() };
  queues[batch.priority].push(job);
  if (!isWorking) void work();
  return job.promise;
});

async function work(): Promise<void> {
  isWorking = true;
  for (let job = nextJob(); job; job = nextJob()) {
    const { batch, share } = job;
    try {
      const index = Atomics.add(batch.cursor, 0, 1);
      const sequence = batch.sequences[index];
      if (sequence) share.set(index, await gate.pass(() => infer(batch, sequence)));
      if (Atomics.load(batch.cursor, 0) < batch.sequences.length) continue;
      job.resolve(share);
    } catch (error) {
      job.reject(error);
    }
    queues[batch.priority].shift();
  }
  isWorking = false;
}

/** Asked before every sequence, so a question waits only for the one that is running. */
function nextJob(): Job | undefined {
  inbox.check();
  return queues.question[0] ?? queues.indexing[0];
}

async function infer(batch: Batch, { ids, types }: Sequence): Promise<Float32Array> {
  const session = sessions.get(batch.graphPath) ?? (await load(batch));
  const shape = [1, ids.length];
  const { output } = await session.run({
    ids: new onnxruntime.Tensor(ids, shape),
    types: new onnxruntime.Tensor(types, shape),
  });
  if (!(output?.data instanceof Float32Array)) throw new Error("The graph gave no output.");
  return output.data;
}

async function load({ graphPath, threads }: Batch): Promise<InferenceSession> {
  const session = await onnxruntime.InferenceSession.create(graphPath, {
    intraOpNumThreads: threads,
    // The graph is already fused. Higher levels add SkipLayerNormalization, ten times slower than what it replaces.
    graphOptimizationLevel: "basic",
    // Plans are kept for each input length, and ours all differ.
    enableMemPattern: false,
    logSeverityLevel: 3,
    // Each session has its own pool, which would otherwise spin on after a run, against the next model's.
    extra: { session: { force_spinning_stop: "1" } },
  });
  sessions.set(graphPath, session);
  return session;
}
