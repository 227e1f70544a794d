import { availableParallelism } from "node:os";
import { entryPoint } from "../../../config/entry-point.ts";
import type { Priority } from "../types.ts";
import type { Batch, Share } from "./lane-worker.ts";
import type { Sequence } from "./sequences.ts";
import { Thread } from "./thread.ts";

/**
 * Running texts side by side beats splitting one text across cores, above all on a busy machine. But each lane packs
 * its own copy of the layers' weights (the word tables are shared), so further cores go to threads within the lanes.
 */
const MAX_LANES = 2;
const MAX_THREADS_PER_LANE = 4;

/** The threads that run graphs. They take a batch's sequences one by one, without waiting on the main thread. */
export class Lanes {
  readonly #lanes: Thread<Batch, Share>[];
  readonly #threadsPerLane: number;

  constructor(cores = availableParallelism()) {
    const length = Math.min(cores, MAX_LANES);
    this.#lanes = Array.from({ length }, () => new Thread(entryPoint("lane-worker", import.meta.url)));
    this.#threadsPerLane = Math.min(Math.floor(cores / length), MAX_THREADS_PER_LANE);
  }

  /** One output for each sequence, in the same order. */
  run(graphPath: string, sequences: Sequence[], priority: Priority): Promise<Float32Array[]> {
    if (sequences.length === 0) return Promise.resolve([]);
    // Longest first, so that the lanes finish together.
    const order = [...sequences.entries()].sort(([, a], [, b]) => b.ids.length - a.ids.length);
    const batch: Batch = {
      graphPath,
      threads: this.#threadsPerLane,
      priority,
      sequences: order.map(([, sequence]) => sequence),
      cursor: new Int32Array(new SharedArrayBuffer(4)),
    };
    return new Promise((resolve, reject) => {
      const outputs = new Array<Float32Array>(sequences.length);
      let missing = sequences.length;
      const collect = (share: Share): void => {
        for (const [rank, [index]] of order.entries()) {
          const output = share.get(rank);
          if (output) outputs[index] = output;
        }
        missing -= share.size;
        // A lane that took nothing may still be busy elsewhere, and is not waited for.
        if (missing === 0) resolve(outputs);
      };
      const abandon = (error: unknown): void => {
        Atomics.store(batch.cursor, 0, sequences.length);
        reject(error);
      };
      for (const lane of this.#lanes) lane.call(batch).then(collect, abandon);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#lanes.map((lane) => lane.close()));
  }
}
