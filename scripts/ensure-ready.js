// Lets `npm start` and `npm test` be the only command on a fresh clone. It must run with nothing installed.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, process.stderr] });

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  // Installing also builds, through the `prepare` script.
  run("npm ci --include=dev");
} else {
  const sources = ["src", "web", "sdk/src"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const builtAt = Math.min(changedAt("dist/server/cli/main.js"), changedAt("dist/web/index.html"));
  if (sources.some((path) => !path.endsWith(".test.ts") && changedAt(path) > builtAt)) run("npm run build");
}
