import { MEGABYTE } from "../../formats/limits.ts";
import type { ReadingSettings } from "./messages.ts";
import { ReaderHandle } from "./reader-handle.ts";

/** A small file is read sooner than a process starts, so a second one is only started beside a slow file. */
const PATIENCE_MS = 1500;
const IDLE_MS = 30_000;
/** WebAssembly never gives memory back, so after a large file its process goes. */
const LARGEST_KEPT_BYTES = 600 * MEGABYTE;

/** Lends reader processes. It sets no limit on their number: each job reads only a few files at once. */
export class ReaderPool {
  readonly #settings: ReadingSettings;
  readonly #idle = new Map<ReaderHandle, NodeJS.Timeout>();
  readonly #waiting = new Set<(reader: ReaderHandle) => void>();
  #lent = 0;

  constructor(settings: ReadingSettings) {
    this.#settings = settings;
  }

  async borrow(): Promise<ReaderHandle> {
    const reader = this.#takeIdle() ?? (this.#lent > 0 ? await this.#takeReturned() : undefined);
    this.#lent++;
    return reader ?? new ReaderHandle(this.#settings);
  }

  /** Without `residentBytes`, the reader did not finish its file. */
  giveBack(reader: ReaderHandle, residentBytes = Number.POSITIVE_INFINITY): void {
    this.#lent--;
    const [waiter] = this.#waiting;
    if (residentBytes > Math.min(LARGEST_KEPT_BYTES, (this.#settings.memoryMegabytes * MEGABYTE) / 2)) {
      reader.kill();
      waiter?.(new ReaderHandle(this.#settings));
    } else if (waiter) {
      waiter(reader);
    } else {
      reader.setIdle(true);
      this.#idle.set(reader, setTimeout(() => this.#idle.delete(reader) && reader.kill(), IDLE_MS).unref());
    }
  }

  #takeIdle(): ReaderHandle | undefined {
    for (const [reader, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(reader);
      reader.setIdle(false);
      if (reader.isRunning) return reader;
    }
    return undefined;
  }

  #takeReturned(): Promise<ReaderHandle | undefined> {
    return new Promise((resolve) => {
      const waiter = (reader?: ReaderHandle) => {
        clearTimeout(timer);
        this.#waiting.delete(waiter);
        resolve(reader);
      };
      const timer = setTimeout(waiter, PATIENCE_MS);
      this.#waiting.add(waiter);
    });
  }
}
