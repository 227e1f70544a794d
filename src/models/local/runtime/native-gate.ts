const CLOSED = 0;
const INSIDE = 1;
const PATIENCE_MS = 30_000;

/**
 * Stopping a thread that is inside onnxruntime aborts the whole process. A worker therefore makes its native calls
 * through this gate, and its owner closes the gate and waits for them to end before it stops the worker or exits.
 */
export class NativeGate {
  readonly memory: Int32Array<SharedArrayBuffer>;

  constructor(memory = new Int32Array(new SharedArrayBuffer(8))) {
    this.memory = memory;
  }

  /** Never settles once the gate is closed, as the thread is about to end. */
  async pass<Result>(work: () => Promise<Result>): Promise<Result> {
    Atomics.add(this.memory, INSIDE, 1);
    try {
      return Atomics.load(this.memory, CLOSED) ? new Promise(() => {}) : await work();
    } finally {
      Atomics.sub(this.memory, INSIDE, 1);
      Atomics.notify(this.memory, INSIDE);
    }
  }

  async close(): Promise<void> {
    for (const inside of this.#closeAndWatch()) await Atomics.waitAsync(this.memory, INSIDE, inside, 100).value;
  }

  /** For `exit` handlers, which cannot await. */
  closeSync(): void {
    for (const inside of this.#closeAndWatch()) Atomics.wait(this.memory, INSIDE, inside, 100);
  }

  /** For the owner of a worker that died, perhaps inside the gate. */
  forgetCalls(): void {
    Atomics.store(this.memory, INSIDE, 0);
  }

  *#closeAndWatch(): Generator<number> {
    Atomics.store(this.memory, CLOSED, 1);
    const deadline = performance.now() + PATIENCE_MS;
    while (performance.now() < deadline) {
      const inside = Atomics.load(this.memory, INSIDE);
      if (inside === 0) return;
      yield inside;
    }
  }
}
