import { setTimeout as sleep } from "node:timers/promises";

const GATHER_MS = 200;
const BATCH_LENGTH = 2_000_000;
/** With the backoff, an outage of about three minutes loses nothing. */
const ATTEMPTS = 10;
/** Whoever flushes is waiting, perhaps to exit. */
const ATTEMPTS_WHEN_FLUSHING = 3;
const RETRYING_WHEN_FLUSHING_MS = 5000;
const FIRST_BACKOFF_MS = 250;
const LONGEST_BACKOFF_MS = 60_000;
const LONGEST_BACKOFF_WHEN_FLUSHING_MS = 2000;

/** A failure that may pass, so the batch is sent again. */
export class TransientError extends Error {
  override readonly name = "TransientError";
  readonly retryAfterMs: number | undefined;

  constructor(message: string, options: ErrorOptions & { retryAfterMs?: number | undefined } = {}) {
    super(message, options);
    this.retryAfterMs = options.retryAfterMs;
  }
}

/** Only some spans of a batch were lost. Each trace of the batch takes its share from `unreported`. */
export class PartialLoss extends Error {
  override readonly name = "PartialLoss";
  unreported: number;

  constructor(message: string, spans: number) {
    super(message);
    this.unreported = spans;
  }
}

export interface QueueOptions {
  /** How much JSON may wait, in characters: 128 million by default. Further traces are dropped. */
  maxQueueLength?: number;
}

interface Batch {
  items: string[];
  length: number;
  sent: Promise<void>;
  resolve(): void;
  reject(error: unknown): void;
}

/** Sends serialised items in batches, one at a time, and retries. Its timers keep no process alive. */
export class BatchQueue {
  readonly #send: (items: string[]) => Promise<void>;
  readonly #maxLength: number;
  readonly #batches: Batch[] = [];
  #length = 0;
  #draining: Promise<void> | undefined;
  #isSending = false;
  /** Aborted by a flush, which ends the waiting. Its reason is the time after which nothing is retried. */
  #patience = new AbortController();

  constructor(send: (items: string[]) => Promise<void>, { maxQueueLength = 128_000_000 }: QueueOptions = {}) {
    this.#send = send;
    this.#maxLength = maxQueueLength;
  }

  /** Settles when they are sent or given up. Throws if there is no room. */
  add(items: string[]): Promise<void> {
    const length = items.reduce((sum, item) => sum + item.length, 0);
    if (this.#length + length > this.#maxLength) throw new Error("The export queue is full.");
    this.#length += length;
    const sent = new Set(items.map((item) => this.#put(item).sent));
    this.#draining ??= this.#drain();
    return Promise.all(sent).then(() => {});
  }

  async flush(): Promise<void> {
    if (this.#draining) this.#patience.abort(performance.now() + RETRYING_WHEN_FLUSHING_MS);
    await this.#draining;
  }

  /** The batches not known to be sent, for a last attempt at exit. */
  get unsent(): string[][] {
    return this.#batches.map((batch) => batch.items);
  }

  #put(item: string): Batch {
    let batch = this.#batches.at(-1);
    if (!batch || batch.length + item.length > BATCH_LENGTH || (this.#isSending && this.#batches.length === 1)) {
      batch = newBatch();
      this.#batches.push(batch);
    }
    batch.items.push(item);
    batch.length += item.length;
    return batch;
  }

  async #drain(): Promise<void> {
    await this.#wait(GATHER_MS);
    this.#isSending = true;
    for (let batch = this.#batches[0]; batch; batch = this.#batches[0]) {
      try {
        await this.#sendWithRetries(batch);
        this.#take(1)[0]?.resolve();
      } catch (error) {
        // The batches behind it would each wait as long in vain, and hold up the exit.
        const isHopeless = error instanceof TransientError && this.#patience.signal.aborted;
        for (const lost of this.#take(isHopeless ? this.#batches.length : 1)) lost.reject(error);
      }
    }
    this.#isSending = false;
    this.#draining = undefined;
    this.#patience = new AbortController();
  }

  async #sendWithRetries(batch: Batch): Promise<void> {
    for (let attempt = 1, hurried = 0; ; attempt++) {
      try {
        return await this.#send(batch.items);
      } catch (error) {
        const isFlushing = this.#patience.signal.aborted;
        if (isFlushing)
          hurried = performance.now() > this.#patience.signal.reason ? ATTEMPTS_WHEN_FLUSHING : hurried + 1;
        if (!(error instanceof TransientError) || attempt >= ATTEMPTS || hurried >= ATTEMPTS_WHEN_FLUSHING) throw error;
        const backoff = error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (hurried || attempt) * (0.5 + Math.random() / 2);
        if (isFlushing) await sleep(Math.min(backoff, LONGEST_BACKOFF_WHEN_FLUSHING_MS));
        else await this.#wait(Math.min(backoff, LONGEST_BACKOFF_MS));
      }
    }
  }

  #wait(ms: number): Promise<void> {
    return sleep(ms, undefined, { ref: false, signal: this.#patience.signal }).catch(() => {});
  }

  #take(count: number): Batch[] {
    const taken = this.#batches.splice(0, count);
    for (const batch of taken) this.#length -= batch.length;
    return taken;
  }
}

function newBatch(): Batch {
  const batch = { items: [] as string[], length: 0 } as Batch;
  batch.sent = new Promise((resolve, reject) => Object.assign(batch, { resolve, reject }));
  return batch;
}
