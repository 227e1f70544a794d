import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";

/** Starts the built command, as users run it. */
export function start(install, args, { input = "" } = {}) {
  const { PATH, HOME, XDG_CACHE_HOME, NODE_EXTRA_CA_CERTS } = process.env;
  const child = spawn(process.execPath, ["bin/tracepilot.js", ...args], {
    env: { PATH, HOME, XDG_CACHE_HOME, NODE_EXTRA_CA_CERTS, ...install },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  onTestFinished(() => child.kill("SIGKILL") && ended);
  return { child, output, ended };
}

export const run = (install, args, options) => start(install, args, options).ended;

export async function serve(install, paths = []) {
  const server = start(install, ["serve", "--json", ...paths]);
  await vi.waitUntil(() => server.output.stdout.includes("\n") || server.child.exitCode !== null, 60_000);
  if (!server.output.stdout) throw new Error(server.output.stderr);
  return { ...server, ...JSON.parse(server.output.stdout) };
}
