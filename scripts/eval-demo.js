// Runs the demo's golden cases in a throwaway data folder. Options other than --model go to `tracepilot eval`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { values, tokens } = parseArgs({ options: { model: { type: "string" } }, strict: false, tokens: true });
if (values.model === true) {
  console.error("--model needs a value, such as ollama:MODEL.");
  process.exit(1);
}
const own = tokens.flatMap(({ name, index, inlineValue }) =>
  name === "model" ? [index, inlineValue ? index : index + 1] : [],
);
const options = process.argv.slice(2).filter((_, at) => !own.includes(at));

// A developer's own database or models must not take part.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(TRACEPILOT_(?!MODELS_DIR|MODEL_TIMEOUT|PRICES)|DATABASE_URL$)/.test(name),
);
const data = mkdtempSync(join(tmpdir(), "tracepilot-demo-"));
const env = { ...Object.fromEntries(inherited), TRACEPILOT_DATA: data, TRACEPILOT_MODEL: values.model };

function tracepilot(args, stdout) {
  const stdio = ["ignore", stdout, "inherit"];
  return spawnSync(process.execPath, [inPackage("bin/tracepilot.js"), ...args], { env, stdio }).status ?? 1;
}

// Ctrl-C ends the command, and this process lives on to remove the folder.
process.on("SIGINT", () => {});
process.exitCode =
  tracepilot(["ingest", inPackage("demo/documents")], process.stderr) ||
  tracepilot(["eval", inPackage("demo/golden.json"), ...options], "inherit");
rmSync(data, { recursive: true, force: true });
