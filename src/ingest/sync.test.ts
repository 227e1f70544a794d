import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import {
  countOf,
  folderWith,
  found,
  HANDBOOK,
  jsonLines,
  newApp,
  newInstall,
  newReader,
  openApp,
  writeFiles,
} from "../../test/fixtures.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { search } from "../search/search.ts";
import { removeSource, shareSource } from "../sources/manage-sources.ts";
import { getSourceNamed, getVersion } from "../sources/read-sources.ts";

async function ingested(files = HANDBOOK, options = {}) {
  const provider = await mockProvider();
  const install = await newInstall(using(provider, "TRACEPILOT_EMBEDDING_MODEL"));
  const app = await openApp(install);
  const folder = folderWith(files);
  const report = await ingestPaths(app, [folder], options);
  provider.embedded.length = 0;
  const sourceNamed = (name) => getSourceNamed(app.store.db, OPERATOR, "default", name);
  return { app, install, folder, provider, report, sourceNamed, sync: (more) => ingestPaths(app, [folder], more) };
}

test("an unchanged, rewritten or renamed file costs no model call and no version", async () => {
  const { app, folder, provider, report, sync } = await ingested();
  expect(report).toMatchObject({ added: 4, failed: [], degraded: [] });
  writeFiles(folder, HANDBOOK);
  expect(await sync()).toMatchObject({ added: 0, updated: 0, unchanged: 4 });
  renameSync(join(folder, "leave.md"), join(folder, "time-off.md"));
  expect(await sync()).toMatchObject({ added: 1, removed: 1 });
  expect(provider.embedded).toEqual([]);
  expect(await countOf(app, "versions")).toBe(4);
});

test("a settled file is known by its size and times, and an edit of equal size is still seen", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10_000, shouldAdvanceTime: true });
  const { app, folder, sync } = await ingested().finally(vi.useRealTimers);
  expect(await countOf(app, "files")).toBe(4);
  writeFiles(folder, { "leave.md": HANDBOOK["leave.md"].replace("18", "19") });
  expect(await sync()).toMatchObject({ updated: 1, unchanged: 3 });
});

test("an edit embeds only the changed chunk, and the old version stays as it was", async () => {
  const { app, folder, provider, sourceNamed, sync } = await ingested();
  const before = await sourceNamed("leave.md");
  writeFiles(folder, { "leave.md": HANDBOOK["leave.md"].replace("12 days", "15 days") });
  await sync();
  expect(provider.embedded).toEqual([expect.stringContaining("15 days")]);
  expect((await getVersion(app.store.db, OPERATOR, before.id, before.versionId)).version.text).toContain("12 days");
  expect((await getVersion(app.store.db, OPERATOR, before.id)).version.text).toContain("15 days");
});

test("a deleted file is gone from the store, the index and the answer cache", async () => {
  const { app, folder, sync } = await ingested({ "leave.md": HANDBOOK["leave.md"] });
  const ask = async () =>
    (await app.answer(OPERATOR, { graph: "default", question: "How long is parental leave?" })).reply;
  expect((await ask()).answer).toContain("18 weeks");
  rmSync(join(folder, "leave.md"));
  expect(await sync()).toMatchObject({ removed: 1 });
  expect(await ask()).toMatchObject({ abstained: true, nearest: [] });
  for (const table of ["sources", "versions", "chunks", "embeddings"]) expect(await countOf(app, table)).toBe(0);
});

test("a missing folder, or an empty one in its place, is an error that removes nothing", async () => {
  const { app, folder, sync } = await ingested();
  renameSync(folder, join(folderWith(), "unmounted"));
  expect((await sync()).failed).toEqual([{ name: folder, reason: expect.stringContaining("no such file or folder") }]);
  mkdirSync(folder);
  expect((await sync()).failed).toEqual([{ name: folder, reason: expect.stringContaining("Nothing was removed") }]);
  expect(await countOf(app, "sources")).toBe(4);
});

test("a damaged file is named, keeps its last good content, and does not stop the others", async () => {
  const lines = jsonLines([
    { id: "a", text: "Alpha" },
    { id: "b", text: "Beta" },
  ]);
  const { app, folder, sync } = await ingested({ "a.txt": "Good text", "lines.jsonl": lines });
  writeFiles(folder, { "a.txt": Buffer.alloc(64), "lines.jsonl": lines.slice(0, -3), "z.md": "New" });
  const report = await sync();
  expect(report.failed.map((failure) => failure.name)).toEqual(["a.txt", "lines.jsonl"]);
  expect(report).toMatchObject({ added: 1, removed: 0 });
  expect(await countOf(app, "sources")).toBe(4);
});

test("a bad line holds deletions back only when its id cannot be read, and the report says so", async () => {
  const [a, b, c, d] = ["a", "b", "c", "d"].map((id) => ({ id, text: `Record ${id}` }));
  const { app, folder, sync } = await ingested({ "lines.jsonl": jsonLines([a, b, c, d]) });
  writeFiles(folder, { "lines.jsonl": jsonLines([a, a, { id: "b", text: 7 }, c]) });
  expect(await sync()).toMatchObject({ removed: 1, failed: { length: 2 }, skipped: [] });
  writeFiles(folder, { "lines.jsonl": `${jsonLines([a, b])}\n{"id": "c` });
  expect(await sync()).toMatchObject({
    removed: 0,
    skipped: [{ name: "c", reason: expect.stringContaining("not removed") }],
  });
  expect(await countOf(app, "sources")).toBe(3);
});

test("hidden files, other types and links out of the folder are left out", async () => {
  const { folder, sync } = await ingested({
    ".private/a.md": "Hidden",
    "run.exe": "x",
    "empty.md": "",
    "a.md": "Text",
  });
  symlinkSync(join(folderWith({ "secret.md": "Secret" }), "secret.md"), join(folder, "link.md"));
  const report = await sync();
  expect(report).toMatchObject({ added: 0, unchanged: 1, failed: [] });
  expect(report.skipped.map((skip) => skip.name).sort()).toEqual([".private/", "empty.md", "link.md", "run.exe"]);
});

test("equal names in different folders are different sources", async () => {
  const { app, sourceNamed } = await ingested({ "a.md": "First" });
  await ingestPaths(app, [folderWith({ "a.md": "Second" })]);
  expect(await countOf(app, "sources")).toBe(2);
  await expect(sourceNamed("a.md")).rejects.toThrow("Several sources");
});

test("a folder's readers hold for later syncs and new files", async () => {
  const { app, folder, sync } = await ingested(HANDBOOK, { readers: ["ana@example.com"] });
  writeFiles(folder, { "new.md": "Parental leave is changing." });
  await sync();
  expect(await found(app, await newReader(app, "ben@example.com", "admin"), "parental leave")).toEqual([]);
  expect(await found(app, await newReader(app, "ana@example.com"), "parental leave")).toContain("new.md");
});

test("a restricted file in an open folder stays restricted when it is edited or renamed", async () => {
  const { app, folder, sourceNamed, sync } = await ingested();
  const ben = await newReader(app, "ben@example.com");
  await shareSource(app.store.db, OPERATOR, (await sourceNamed("wifi.txt")).id, ["ana@example.com"]);
  writeFiles(folder, { "wifi.txt": "The guest network is now called Quay." });
  await sync();
  renameSync(join(folder, "wifi.txt"), join(folder, "network.txt"));
  await sync();
  expect(await found(app, OPERATOR, "guest network")).toContain("network.txt");
  expect(await found(app, ben, "guest network")).not.toContain("network.txt");
});

test("a removed source stays out of its folder's syncs until it is restored", async () => {
  const { app, sourceNamed, sync } = await ingested();
  await removeSource(app.store.db, OPERATOR, (await sourceNamed("wifi.txt")).id);
  expect(await sync()).toMatchObject({ added: 0, skipped: [{ name: "wifi.txt" }] });
  expect(await sync({ restore: true })).toMatchObject({ added: 1, skipped: [] });
});

test("after a change of model, search goes on by keywords and says so, until all is embedded again", async () => {
  const { install, provider, folder } = await ingested();
  const app = await openApp({ ...install, ...using(provider, "TRACEPILOT_EMBEDDING_MODEL", "much-larger") });
  const look = () => search(app, OPERATOR, { graph: "default", question: "parental leave", top: 1 });
  expect(await look()).toMatchObject({ results: [{ externalId: "leave.md" }], degraded: [{ stage: "embeddings" }] });
  await ingestPaths(app, [folder]);
  expect(provider.embedded).toHaveLength(await countOf(app, "chunks"));
  expect(await look()).toMatchObject({ degraded: [], traceLog: { scores: [{ vector: expect.any(Number) }] } });
});

test("a failing embedding provider leaves the text searchable, and the next ingest finishes", async () => {
  const provider = await mockProvider();
  provider.embeddingStatus = 401;
  const app = await newApp(using(provider, "TRACEPILOT_EMBEDDING_MODEL"));
  const folder = folderWith(HANDBOOK);
  expect((await ingestPaths(app, [folder])).degraded[0].reason).toContain("refused the API key");
  expect((await found(app, OPERATOR, "parental leave"))[0]).toBe("leave.md");
  provider.embeddingStatus = 200;
  expect((await ingestPaths(app, [folder])).degraded).toEqual([]);
  expect(await countOf(app, "embeddings")).toBe(await countOf(app, "chunks"));
});

test("after any edits and deletions, search gives what a fresh index of the folder gives", async () => {
  const { app, folder, sync } = await ingested({});
  const text = fc.array(fc.constantFrom("leave", "hotel", "Oslo", "pager", "budget.", "\n\n# Rota\n\n"), {
    minLength: 1,
  });
  const edit = fc.tuple(
    fc.constantFrom("a.md", "b.md", "c/d.md", "e.txt"),
    fc.option(
      text.map((words) => words.join(" ")),
      { freq: 3 },
    ),
  );
  const ranking = async (graph) => {
    const { results } = await search(app, OPERATOR, { graph, question: "hotel budget in Oslo", top: 50 });
    return results.map(({ externalId, text, score }) => `${score} ${externalId} ${text}`).sort();
  };
  const rounds = await fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 10 });
  for (const [round, edits] of rounds.entries()) {
    for (const [name, content] of edits) {
      if (content) writeFiles(folder, { [name]: content });
      else rmSync(join(folder, name), { force: true });
    }
    await sync();
    await ingestPaths({ ...app, graph: `fresh-${round}` }, [folder]);
    expect(await ranking("default")).toEqual(await ranking(`fresh-${round}`));
  }
});
