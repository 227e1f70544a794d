import { execFileSync, spawn } from "node:child_process";
import { renameSync, symlinkSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../../test/fixtures.ts";
import { readSettings } from "../../config/settings.ts";
import { zipOf } from "../../formats/archive/testing/zip-of.ts";
import { identityOf } from "../listed-file.ts";
import { indexedChunks } from "../prepare-source.ts";
import { walk } from "../walk.ts";
import { startReading } from "./start-reading.ts";

const usual = readSettings({}).reading;
const note = { name: "note.txt", content: { bytes: Buffer.from("The lift is serviced on Fridays.") }, held: [] };
const read = (request, settings = usual, signal = new AbortController().signal) =>
  Array.fromAsync(startReading(settings, request, signal));

/** The running readers, each as its own id, its parent's, and its command with the environment. */
function readers() {
  const lines = execFileSync("ps", ["axeww", "-o", "pid=,ppid=,command="], { encoding: "utf8" }).split("\n");
  return lines
    .filter((line) => line.includes("reader-process"))
    .map((line) => {
      const [pid, parent] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, line };
    });
}
const readersOf = (pid) => readers().filter(({ parent }) => parent === pid);

/** A pipe that nobody writes to, as a file on a dead network drive would be. */
function endlessFile() {
  const path = join(folderWith(), "stuck.txt");
  execFileSync("mkfifo", [path]);
  const untilOpened = async () => {
    const writer = await open(path, "w");
    onTestFinished(() => writer.close());
  };
  return { request: { name: "stuck.txt", content: { path }, held: [] }, untilOpened };
}

test("a long document arrives whole, and is not cut again while the store holds it", async () => {
  const text = Array.from({ length: 450 }, (_, at) => `# Part ${at}\n\nValve ${at} opens.`).join("\n\n");
  const request = { name: "valves.md", content: { bytes: Buffer.from(text) }, held: [] };
  const [{ chunks, ...source }] = await read(request);
  expect(chunks).toHaveLength(450);
  expect(chunks).toEqual(await indexedChunks(source.document, "valves.md"));

  const held = [{ externalId: "valves.md", title: source.document.title, contentHash: source.contentHash }];
  expect(await read({ ...request, held })).toEqual([source]);
});

test("a stuck file holds up no other, and ends when its job does", async () => {
  const { request, untilOpened } = endlessFile();
  const job = new AbortController();
  const stuck = read(request, usual, job.signal);
  await untilOpened();
  expect(await read(note)).toMatchObject([{ externalId: "note.txt" }]);
  job.abort(new Error("shutting down"));
  await expect(stuck).rejects.toThrow("shutting down");
});

test("a reader that dies fails its own file, which is worth another try", async () => {
  const { request, untilOpened } = endlessFile();
  const reading = read(request);
  await untilOpened();
  for (const { pid } of readersOf(process.pid)) process.kill(pid, "SIGKILL");
  expect(await reading).toEqual([{ problem: "the process that read it stopped (SIGKILL)", mayPass: true }]);
  expect(await read(note)).toMatchObject([{ externalId: "note.txt" }]);
});

test("a file past the limit of time is refused with the setting to raise", async () => {
  expect(await read(endlessFile().request, { ...usual, timeoutSeconds: 0.2 })).toEqual([
    { problem: "reading it made no progress for 0.2 s (TRACEPILOT_READ_TIMEOUT)", mayPass: false },
  ]);
});

test("a member past the limit of memory takes no other with it", async () => {
  const inner = zipOf([
    ["b.txt", "Two"],
    ["heavy.md", "- a\n".repeat(4_000_000)],
  ]);
  const bytes = zipOf([
    ["a.txt", "One"],
    ["id_rsa", "A key"],
    ["in.zip", inner],
    ["d.txt", "Four"],
  ]);
  const problem = "in.zip/heavy.md: reading it takes over 300 MB of memory (TRACEPILOT_READ_MEMORY)";
  expect(await read({ name: "x.zip", content: { bytes }, held: [] }, { ...usual, memoryMegabytes: 300 })).toMatchObject(
    [
      { externalId: "x.zip/a.txt" },
      { skipped: { name: "x.zip/id_rsa" } },
      { externalId: "x.zip/in.zip/b.txt" },
      { problem, id: "x.zip/in.zip/heavy.md", mayPass: false },
      { externalId: "x.zip/d.txt" },
    ],
  );
});

test("a file may be replaced after the walk, but not through a link", async () => {
  const outside = folderWith({ "a.txt": "Secret", "edited.txt": "Edited" });
  const root = folderWith({ "a.txt": "One", "b.txt": "Two", "sub/a.txt": "Three" });
  const { files } = await walk(root);
  for (const [name, target] of [
    ["a.txt", join(outside, "a.txt")],
    ["sub", outside],
  ]) {
    renameSync(join(root, name), join(root, `${name}.old`));
    symlinkSync(target, join(root, name));
  }
  renameSync(join(outside, "edited.txt"), join(root, "b.txt"));
  const entries = [];
  for (const { name, path, stats } of files)
    entries.push(...(await read({ name, content: { path, identity: identityOf(stats) }, held: [] })));
  const refused = { problem: expect.stringContaining("through a link"), mayPass: true };
  expect(entries).toMatchObject([refused, { document: { text: "Edited" } }, refused]);
});

test("a reader sees none of the server's keys, and does not outlive it", async () => {
  const { request, untilOpened } = endlessFile();
  const script = `const { startReading } = await import("${new URL("start-reading.ts", import.meta.url)}");
    startReading(${JSON.stringify(usual)}, ${JSON.stringify(request)}, new AbortController().signal);`;
  const env = { ...process.env, OPENAI_API_KEY: "sk-not-for-parsers" };
  const server = spawn(process.execPath, ["--input-type=module", "--eval", script], { env });
  await untilOpened();
  const [reader] = readersOf(server.pid);
  expect(reader.line).toContain("PATH=");
  expect(reader.line).not.toContain("sk-not-for-parsers");
  server.kill("SIGKILL");
  await vi.waitUntil(() => readers().every(({ pid }) => pid !== reader.pid), 60_000);
});
