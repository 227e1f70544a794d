import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** Runs a module in a process of its own, where "tracepilot" is the built package. */
export async function runScript(source, env = {}, flags = []) {
  const child = spawn(process.execPath, [...flags, "--input-type=module", "--eval", source], {
    cwd: new URL("../..", import.meta.url),
    env: { ...process.env, ...env },
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, code };
}
