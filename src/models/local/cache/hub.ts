import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UnusableModelError } from "../errors.ts";
import { readBlueprint } from "../graph/blueprint.ts";
import { DownloadError, download, progressOf } from "./download.ts";

const STALL_MS = 30_000;
/** Attempts in a row that get no further than an earlier one did. */
const FRUITLESS_ATTEMPTS = 3;
const RETRY_DELAY_MS = 250;

const SENTENCE_TRANSFORMER_FILES = ["modules.json", "sentence_bert_config.json", "1_Pooling/config.json"];
const VOCABULARY_FILES = ["vocab.txt", "vocab.json", "merges.txt", "tokenizer_config.json"];

const REMEDY =
  "Check the network, set HF_ENDPOINT to a mirror, or run `tracepilot models pull` on a connected machine, " +
  "copy its cache folder here and point TRACEPILOT_MODELS_DIR at it.";

/** Fetches whichever of a model's files `folder` lacks, the weights last. */
export async function fetchCheckpoint(
  hubUrl: string,
  model: string,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  const hub = hubUrl.replace(/\/+$/, "");

  /** Resolves to whether the hub has the file. */
  async function fetchFile(file: string): Promise<boolean> {
    const path = join(folder, file);
    let furthest = 0;
    for (let fruitless = 0; !existsSync(path);) {
      try {
        await download(`${hub}/${model}/resolve/main/${file}`, path, { signal, stallMs: STALL_MS });
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof DownloadError)) throw error;
        const isFirstFile = file === "config.json";
        if (error.status === 404 && !isFirstFile) return false;
        const { receivedBytes } = progressOf(path);
        fruitless = receivedBytes > furthest ? 0 : fruitless + 1;
        furthest = Math.max(furthest, receivedBytes);
        // A hub that has never answered is reported at once.
        const isUnreachable = isFirstFile && error.status === undefined && furthest === 0;
        if (isUnreachable || isRefusal(error) || fruitless >= FRUITLESS_ATTEMPTS) throw explain(error, file, hub);
        await sleep(RETRY_DELAY_MS * fruitless, undefined, { signal });
      }
    }
    return true;
  }

  await fetchFile("config.json");
  for (const file of SENTENCE_TRANSFORMER_FILES) await fetchFile(file);
  // Throws for a model that cannot be built, which spares the large download.
  readBlueprint(folder);
  if (!(await fetchFile("tokenizer.json"))) {
    for (const file of VOCABULARY_FILES) await fetchFile(file);
  }
  if (!(await fetchFile("model.safetensors"))) {
    throw new UnusableModelError("the hub has no model.safetensors for it. Choose a model published in that format.");
  }
}

function isRefusal({ status }: DownloadError): boolean {
  return status !== undefined && status < 500 && status !== 408 && status !== 429;
}

function explain(cause: DownloadError, file: string, hub: string): Error {
  const advice = isRefusal(cause) ? `Check the model's name, and that it is public. ${REMEDY}` : REMEDY;
  // A mirror's address may hold a password.
  const address = hub.replace(/\/\/[^/]*@/, "//");
  const reason = cause.message.replaceAll(hub, address);
  return new Error(`${file} could not be fetched from ${address} (${reason}). ${advice}`, { cause });
}
