import { basename } from "node:path";
import { watch } from "chokidar";
import { isIgnored } from "../sources/paths.ts";

/** Editors save in several steps, and a checkout touches many files. */
const QUIET_MS = 300;
/** Network drives send no events, and the system may run out of watches. */
const RESCAN_MS = 60_000;

/** Calls `onChange` soon after anything at the path may have changed. Returns the function that stops it. */
export function watchPath(root: string, onChange: () => void, onError: (error: unknown) => void): () => Promise<void> {
  let pending: NodeJS.Timeout | undefined;
  const soon = () => {
    pending ??= setTimeout(() => {
      pending = undefined;
      onChange();
    }, QUIET_MS);
  };
  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path) => path !== root && isIgnored(basename(path)),
  });
  // "ready" covers what changed while the watches were being set.
  watcher.on("all", soon).on("ready", soon).on("error", onError);
  const rescan = setInterval(soon, RESCAN_MS);
  return async () => {
    clearInterval(rescan);
    clearTimeout(pending);
    await watcher.close();
  };
}
