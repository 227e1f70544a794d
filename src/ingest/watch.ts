import type { Stats } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { descend, type IgnoreRules, rulesAbove, withOwnRules } from "./gitignore.ts";
import { whyLeftOut } from "./walk.ts";

/** Editors save in several steps, and a checkout touches many files. */
const QUIET_MS = 300;
/** Network drives send no events, and the system may run out of watches. */
const RESCAN_MS = 60_000;

/** Calls `onChange` soon after anything at the path may have changed. Returns the function that stops it. */
export function watchPath(root: string, onChange: () => void, onError: (error: unknown) => void): () => Promise<void> {
  let pending: NodeJS.Timeout | undefined;
  let haveRulesChanged = false;
  let closing = Promise.resolve();

  function soon(): void {
    pending ??= setTimeout(() => {
      pending = undefined;
      if (haveRulesChanged) {
        haveRulesChanged = false;
        closing = watcher.close();
        watcher = start();
      }
      onChange();
    }, QUIET_MS);
  }

  function start(): FSWatcher {
    const options = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true };
    const onEvent = (_event: string, path: string) => {
      haveRulesChanged ||= basename(path) === ".gitignore";
      soon();
    };
    // "ready" covers what changed while the watches were being set.
    return watch(root, { ...options, ignored: unwatchedIn(root) })
      .on("all", onEvent)
      .on("ready", soon)
      .on("error", onError);
  }

  let watcher = start();
  const rescan = setInterval(soon, RESCAN_MS);
  return async () => {
    clearInterval(rescan);
    clearTimeout(pending);
    await Promise.all([closing, watcher.close()]);
  };
}

/** What a walk leaves out, by the rules as they are when first needed. */
function unwatchedIn(root: string): (path: string, stats?: Stats) => boolean {
  const known = new Map<string, IgnoreRules>();
  function rulesIn(folder: string): IgnoreRules {
    const above = () =>
      folder === root ? rulesAbove(root) : descend(rulesIn(dirname(folder)), basename(folder).normalize(), false);
    const rules = known.get(folder) ?? withOwnRules(above(), folder);
    known.set(folder, rules);
    return rules;
  }

  return (given, stats) => {
    // The library gives forward slashes on Windows too, and asks again once it knows whether this is a folder.
    const path = resolve(given);
    if (!stats || path === root || !path.startsWith(root) || basename(path) === ".gitignore") return false;
    try {
      return whyLeftOut(rulesIn(dirname(path)), basename(path).normalize(), stats.isDirectory()) !== undefined;
    } catch {
      // The sync reports the unreadable `.gitignore`, and reads nothing below it.
      return true;
    }
  };
}
