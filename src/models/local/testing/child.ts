import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { LocalModelsOptions } from "../types.ts";

export interface Child {
  process: ChildProcess;
  ended: Promise<{ code: number | null; stdout: string; stderr: string }>;
}

/** Runs `script` in another process, with `models` in scope. */
export function runWithModels(options: LocalModelsOptions, script: string): Child {
  const source = `
    import { createLocalModels } from ${JSON.stringify(new URL("../local-models.ts", import.meta.url))};
    const models = createLocalModels(${JSON.stringify(options)});
    ${script}`;
  const child = spawn(process.execPath, ["--input-type=module", "--eval", source]);
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { process: child, ended: ended.then(([, stdout, stderr]) => ({ code: child.exitCode, stdout, stderr })) };
}
