import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { UnusableModelError } from "../errors.ts";
import { buildGraph } from "../graph/build-graph.ts";
import { BUILT_FILES } from "../graph/manifest.ts";
import { fetchCheckpoint } from "./hub.ts";
import type { Location } from "./location.ts";

/** How long a killed process's lock holds the others up. A live one renews it every second. */
const STALE_LOCK_MS = 10_000;
const POLL_MS = 100;
const BUILD_PREFIX = "building-";

export function isInstalled({ built }: Location): boolean {
  return Object.values(BUILT_FILES).every((file) => existsSync(join(built, file)));
}

/** Downloads and builds a model, or waits for the process that is doing so and takes over if that one dies. */
export async function install(model: string, location: Location, hubUrl: string, signal: AbortSignal): Promise<void> {
  while (!isInstalled(location)) {
    signal.throwIfAborted();
    const lockLost = new AbortController();
    const release = await tryLock(location.home, () => lockLost.abort());
    if (!release) {
      await sleep(POLL_MS, undefined, { signal });
      continue;
    }
    try {
      if (!isInstalled(location))
        await fetchAndBuild(model, location, hubUrl, AbortSignal.any([signal, lockLost.signal]));
    } catch (error) {
      // A process that was suspended loses its lock, and queues again.
      if (!lockLost.signal.aborted) throw error;
    } finally {
      if (!lockLost.signal.aborted) await release();
    }
  }
}

async function tryLock(home: string, onCompromised: () => void): Promise<(() => Promise<void>) | undefined> {
  await mkdir(home, { recursive: true });
  try {
    return await lock(home, { lockfilePath: join(home, "lock"), stale: STALE_LOCK_MS, update: 1000, onCompromised });
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ELOCKED") return undefined;
    throw error;
  }
}

async function fetchAndBuild(model: string, location: Location, hubUrl: string, signal: AbortSignal): Promise<void> {
  const { home, source, built, isFromHub } = location;
  for (const name of await readdir(home)) {
    if (name.startsWith(BUILD_PREFIX)) await remove(join(home, name));
  }
  // Named afresh, since the builder of a killed process may still be writing to its own folder.
  const scratch = join(home, `${BUILD_PREFIX}${randomUUID()}`);
  try {
    if (isFromHub) await fetchCheckpoint(hubUrl, model, source, signal);
    await mkdir(scratch);
    await buildGraph(source, scratch, signal);
    await remove(built);
    await rename(scratch, built);
    if (isFromHub) await remove(source);
  } catch (error) {
    // The files may have been damaged on the way, so the next attempt fetches them again.
    if (isFromHub && error instanceof UnusableModelError) await remove(source);
    await remove(scratch);
    throw error;
  }
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}
