import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../../errors.ts";
import { ModelsClosedError } from "../errors.ts";
import { BUILT_FILES, type BuiltModel, type Manifest } from "../graph/manifest.ts";
import type { LocalModelsOptions, ModelStatus } from "../types.ts";
import { progressOf } from "./download.ts";
import { install, isInstalled } from "./install.ts";
import { type Location, locate } from "./location.ts";

/** Without this pause, every question would wait for an unreachable hub again. */
const RETRY_AFTER_MS = 30_000;

type Attempt =
  { state: "working"; location: Location } | { state: "ready" } | { state: "failed"; error: string; retryAt: number };

/** The built models on disk, and how far this process has got with each one it wants. */
export class ModelCache {
  readonly #options: LocalModelsOptions;
  readonly #results = new Map<string, Promise<BuiltModel>>();
  readonly #attempts = new Map<string, Attempt>();
  readonly #closing = new AbortController();

  constructor(options: LocalModelsOptions) {
    this.#options = options;
  }

  get(model: string): Promise<BuiltModel> {
    if (this.#closing.signal.aborted) return Promise.reject(new ModelsClosedError());
    const attempt = this.#attempts.get(model);
    if (attempt?.state === "failed" && Date.now() >= attempt.retryAt) this.#results.delete(model);
    const result = this.#results.get(model) ?? this.#obtain(model);
    this.#results.set(model, result);
    return result;
  }

  has(model: string): boolean {
    try {
      return isInstalled(locate(this.#options.directory, model));
    } catch {
      // A bad name or a missing folder, which `get` explains.
      return false;
    }
  }

  status(): ModelStatus[] {
    return [...this.#attempts].map(([model, attempt]): ModelStatus => {
      if (attempt.state === "ready") return { model, state: "ready" };
      if (attempt.state === "failed") return { model, state: "failed", error: attempt.error };
      if (isInstalled(attempt.location)) return { model, state: "ready" };
      const weights = join(attempt.location.source, "model.safetensors");
      if (existsSync(weights)) return { model, state: "building" };
      return { model, state: "downloading", ...progressOf(weights) };
    });
  }

  /** Stops downloads and builds. What has been received is kept for next time. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#results.values());
  }

  async #obtain(model: string): Promise<BuiltModel> {
    try {
      const location = locate(this.#options.directory, model);
      this.#attempts.set(model, { state: "working", location });
      await install(model, location, this.#options.hubUrl, this.#closing.signal);
      const manifest: Manifest = JSON.parse(await readFile(join(location.built, BUILT_FILES.manifest), "utf8"));
      this.#attempts.set(model, { state: "ready" });
      return { ...manifest, folder: location.built };
    } catch (cause) {
      const error = this.#closing.signal.aborted
        ? new ModelsClosedError()
        : new Error(`Cannot use the model ${model}: ${messageOf(cause)}`, { cause });
      this.#attempts.set(model, { state: "failed", error: error.message, retryAt: Date.now() + RETRY_AFTER_MS });
      throw error;
    }
  }
}
