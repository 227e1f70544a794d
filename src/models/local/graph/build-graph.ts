import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { entryPoint } from "../../../config/entry-point.ts";
import { UnusableModelError } from "../errors.ts";

/** `EX_DATAERR` of sysexits.h. */
export const UNUSABLE_EXIT_CODE = 65;

/** Builds in a child process, whose exit gives back the gigabyte or so that the float weights can take. */
export function buildGraph(source: string, target: string, signal: AbortSignal): Promise<void> {
  const builder = fileURLToPath(entryPoint("builder-process", import.meta.url));
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [builder, source, target], { signal, windowsHide: true }, (error, stdout, stderr) => {
      if (!error) return resolve();
      if (error.code === UNUSABLE_EXIT_CODE) return reject(new UnusableModelError(stdout));
      const reason = stdout || stderr.trim() || error.signal || error.message;
      reject(new Error(`building its graph failed (${reason}). Check the free memory and disk space.`));
    });
  });
}
