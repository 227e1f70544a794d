import { execFile, execFileSync } from "node:child_process";
import { cpSync, globSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../test/fixtures.ts";
import { localServer } from "./src/testing/local-server.ts";
import { mockModels } from "./src/testing/mock-models.ts";

const SDK = import.meta.dirname;
const EXAMPLES = globSync(["README.md", "docs/*.md"], { cwd: SDK }).flatMap((page) =>
  [...readFileSync(join(SDK, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code], at) => [
    page,
    at + 1,
    code,
  ]),
);

test.each(EXAMPLES)("%s, example %i, runs", async (_page, _number, code) => {
  const [models, collector] = [await mockModels(), await localServer((_request, response) => response.end("{}"))];
  // Inside the package, where its own name and the libraries resolve.
  const cwd = mkdtempSync(join(SDK, "dist", "example-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "example.js"), code);
  const env = { ...process.env, ...models.env, OTEL_EXPORTER_OTLP_ENDPOINT: collector.url };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["example.js"], { cwd, env });
  expect(stdout + stderr).not.toMatch(/Dropped|Status: (error|unfinished)/);
});

test("the packed SDK installs alone in an empty project, for import, require and tsc", () => {
  const cwd = folderWith({ "package.json": "{}" });
  const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
  run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--ignore-scripts", "--silent", SDK).trim());
  expect(readdirSync(join(cwd, "node_modules")).filter((name) => name[0] !== ".")).toEqual(["tracepilot"]);

  const names = [
    "tracepilot",
    ...globSync("*/index.ts", { cwd: join(SDK, "src") }).map((file) => `tracepilot/${file.slice(0, -9)}`),
    // The retriever alone needs a peer.
  ].filter((name) => name !== "tracepilot/langchain-retriever");
  // As a dependency might bring it.
  cpSync(join(cwd, "node_modules/tracepilot"), join(cwd, "node_modules/second-copy"), { recursive: true });
  const both = `
    const required = require("second-copy");
    for (const name of ${JSON.stringify(names)}) import(name).then((module) => assert.deepEqual(Object.keys(module), Object.keys(require(name))));
    import("tracepilot").then((imported) =>
      required.createTracer().trace("required", () => imported.createTracer().span("imported", async () => {})));`;
  expect(run(process.execPath, "--eval", both)).toMatch(/\[TracePilot\] required.*\n.*└─ imported/);

  const typed = `${names.map((name, at) => `import * as _${at} from "${name}";`).join("")}
    export const count: Promise<number> = _0.createTracer().trace("t", async (run) => run.span("s", { type: "llm" }, () => 1));
    // @ts-expect-error
    _0.createTracer().span("s", { type: "other" }, () => 1);`;
  for (const file of ["typed.mts", "typed.cts"]) writeFileSync(join(cwd, file), typed);
  const types = ["--typeRoots", join(SDK, "../node_modules/@types"), "--types", "node", "--lib", "esnext"];
  expect(
    run(
      join(SDK, "../node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      ...types,
      "typed.mts",
      "typed.cts",
    ),
  ).toBe("");
});
