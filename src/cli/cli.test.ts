import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { run, serve, start } from "../../test/command.ts";
import { countOf, folderWith, HANDBOOK, jsonLines, newInstall, openApp, writeFiles } from "../../test/fixtures.ts";
import { clientFor } from "../../test/http-client.ts";

const parseLines = (output) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const eventually = (check) => vi.waitUntil(check, { timeout: 120_000, interval: 100 });

async function adminKey(install) {
  await run(install, ["users", "add", "ana@example.com", "--role", "admin"]);
  const { stdout } = await run(install, ["keys", "create", "ana@example.com"]);
  expect(stdout).toMatch(/^tp_\w+\n$/);
  return { authorization: `Bearer ${stdout.trim()}` };
}

test("ingests past a bad file, answers a batch, and shows the text that quotes point into", async () => {
  const install = await newInstall();
  const ingest = await run(install, [
    "ingest",
    folderWith({ ...HANDBOOK, "bad.txt": Buffer.alloc(64) }),
    "no-such-folder",
  ]);
  expect(ingest).toMatchObject({ status: 1, stdout: expect.stringContaining("4 added") });
  expect(ingest.stderr).toMatch(/^bad.txt: it looks like binary data/m);
  expect(ingest.stderr).toMatch(/^no-such-folder: there is no such file or folder/m);

  const input = "What is the hotel limit in Oslo?\r\nWho won the chess tournament?\n";
  const [hotel, chess] = parseLines((await run(install, ["ask", "--json", "-"], { input })).stdout);
  expect(hotel).toMatchObject({ answer: expect.stringContaining("€210"), abstained: false, degraded: [] });
  expect(chess).toMatchObject({ abstained: true, trust: null, citations: [] });
  const [{ externalId, charStart, charEnd, quote }] = hotel.citations;
  expect(externalId).toBe("travel/hotels.md");
  expect((await run(install, ["show", externalId])).stdout.slice(charStart, charEnd)).toBe(quote);

  expect((await run(install, ["remove", externalId])).stdout).toBe("Removed 1 source.\n");
  expect(await run(install, ["show", externalId])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no such source"),
  });
  expect(await run(install, ["doctor"])).toMatchObject({ status: 0, stdout: expect.stringContaining("4 passages") });
});

test("--as applies a user's permissions, and --graph keeps knowledge apart", async () => {
  const install = await newInstall();
  await run(install, ["ingest", join(folderWith(HANDBOOK), "leave.md"), "--readers", "group:people"]);
  for (const email of ["ana@example.com", "ben@example.com"]) await run(install, ["users", "add", email]);
  await run(install, ["groups", "set", "people", "ana@example.com"]);
  const found = async (...options) =>
    JSON.parse((await run(install, ["search", "leave", "--json", "--top", "1", ...options])).stdout).results;
  expect(await found("--as", "ana@example.com")).toMatchObject([{ externalId: "leave.md" }]);
  expect(await found("--as", "ben@example.com")).toEqual([]);
  expect(await found("--graph", "other")).toEqual([]);
  expect((await run(install, ["show", "leave.md", "--as", "ben@example.com"])).status).toBe(1);
  expect((await run(install, ["show", "leave.md", "--as", ""])).status).toBe(1);
});

test("an empty graph is named on standard error, and the JSON stays as it is", async () => {
  const install = await newInstall();
  const { stdout, stderr } = await run(install, ["search", "leave", "--json", "--graph", "mistyped"]);
  expect(JSON.parse(stdout).results).toEqual([]);
  expect(stderr).toContain('Nothing is indexed in the graph "mistyped"');
  expect(stderr).toContain(install.DATABASE_URL ? "DATABASE_URL" : install.TRACEPILOT_DATA);
});

test("serve keeps a folder in sync, takes an ingest from the command line, and stops cleanly", async () => {
  const install = await newInstall();
  const folder = folderWith(HANDBOOK);
  const server = await serve(install, [folder]);
  expect(server.setupLink).toMatch(/\/join#\S{30,}$/);
  const ana = clientFor(server.url, await adminKey(install));
  await eventually(async () => (await ana.found("guest network")).includes("wifi.txt"));

  rmSync(join(folder, "wifi.txt"));
  writeFiles(folder, { "office/parking.md": "Bicycles are parked in the basement." });
  await eventually(
    async () =>
      (await ana.found("bicycles")).includes("office/parking.md") &&
      !(await ana.found("guest network")).includes("wifi.txt"),
  );

  expect((await run(install, ["ingest", folderWith({ "lunch.md": "Lunch is served at noon." })])).status).toBe(0);
  expect((await ana.found("When is lunch?"))[0]).toBe("lunch.md");
  server.child.kill("SIGTERM");
  expect((await server.ended).status).toBe(0);
});

test("after kill -9 while reading and again while embedding, a worker finishes with nothing lost or doubled", async () => {
  const install = await newInstall();
  const app = await openApp(install);
  const notes = Array.from({ length: 1500 }, (_, at) => ({ id: `note-${at}`, text: `Note ${at}.` }));
  const folder = folderWith({ "notes.jsonl": jsonLines(notes) });
  for (const [args, table] of [
    [["ingest", folder], "sources"],
    [["worker"], "embeddings"],
  ]) {
    const doomed = start(install, args);
    await vi.waitUntil(async () => (await countOf(app, table)) > 0, { timeout: 120_000, interval: 2 });
    doomed.child.kill("SIGKILL");
    await doomed.ended;
    // Stands in for waiting until the dead process's lease has run out.
    await app.store.db.updateTable("jobs").set({ runAt: "2000-01-01" }).execute();
  }
  start(install, ["worker"]);
  await eventually(async () => (await countOf(app, "embeddings")) >= notes.length);
  for (const table of ["sources", "versions", "chunks", "embeddings"])
    expect(await countOf(app, table)).toBe(notes.length);
});

test("an accepted upload waits in the queue through a kill -9, until a worker takes it", async () => {
  const install = await newInstall();
  const headers = await adminKey(install);
  const first = await serve(install, ["--no-worker"]);
  const { jobs } = await clientFor(first.url, headers).call("POST", "/api/ingest", {
    documents: [{ externalId: "a", text: "Alpha" }],
  });
  first.child.kill("SIGKILL");
  const ana = clientFor((await serve(install)).url, headers);
  expect(await ana.finished(jobs[0])).toMatchObject({ state: "done", result: { added: 1 } });
});

test("without the models, every door answers from keywords and says how to mend it", async () => {
  const hub = createServer((_request, response) => response.writeHead(403).end());
  await once(hub.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => hub.close());
  const install = await newInstall({
    TRACEPILOT_MODELS_DIR: folderWith(),
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
  });
  const remedy = expect.stringContaining("HF_ENDPOINT");
  expect(await run(install, ["ingest", folderWith(HANDBOOK)])).toMatchObject({ status: 0, stderr: remedy });
  expect(await run(install, ["ask", "How long is parental leave?"])).toMatchObject({
    stdout: expect.stringContaining("18 weeks"),
    stderr: remedy,
  });
  expect(await run(install, ["doctor"])).toMatchObject({ status: 1, stdout: remedy });

  const ana = clientFor((await serve(install)).url, await adminKey(install));
  const search = () => ana.call("POST", "/api/trace", { query: "parental leave" });
  await eventually(async () => (await search()).degraded.every(({ reason }) => reason.includes("HF_ENDPOINT")));
  expect(await search()).toMatchObject({
    results: { 0: { externalId: "leave.md" } },
    degraded: [{ stage: "embeddings" }, { stage: "reranker" }],
  });
  expect((await ana.call("GET", "/api/status")).models).toContainEqual(
    expect.objectContaining({ state: "failed", message: remedy }),
  );
});
