import { expect, test, vi } from "vitest";
import { countOf, folderWith, HANDBOOK } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { zipOf } from "../formats/archive/testing/zip-of.ts";

async function twoMembers() {
  const { app, as } = await newServer();
  return { app, as, ana: await as("ana@example.com"), ben: await as("ben@example.com") };
}

test("an upload is private until shared, and only its owner or an admin manages it", async () => {
  const { ana, ben, as } = await twoMembers();
  const admin = await as("admin@example.com", "admin");
  expect(await ana.upload({ "leave.md": HANDBOOK["leave.md"] })).toMatchObject([
    { state: "done", result: { added: 1 } },
  ]);
  const [{ id }] = (await ana.call("GET", "/api/sources?text=LEAVE")).sources;
  expect([await ben.found("parental leave"), await admin.found("parental leave")]).toEqual([[], []]);

  expect(await ana.call("PUT", `/api/sources/${id}/readers`, { readers: ["Everyone"] })).toEqual({
    readers: ["ana@example.com", "everyone"],
  });
  expect(await ben.found("parental leave")).toContain("leave.md");
  expect((await ben.call("GET", `/api/sources/${id}`)).source.readers).toBeNull();
  expect(await ben.status("DELETE", `/api/sources/${id}`)).toBe(403);
  expect(await ben.status("PUT", `/api/sources/${id}/readers`, { readers: [] })).toBe(403);
  await admin.call("DELETE", `/api/sources/${id}`);
  expect(await ana.found("parental leave")).toEqual([]);
});

test("embeddings follow in the background", async () => {
  const { ana } = await twoMembers();
  await ana.upload(HANDBOOK);
  await vi.waitUntil(async () => !(await ana.call("GET", "/api/status")).embedding, 120_000);
  expect((await ana.found("time off for a new baby"))[0]).toBe("leave.md");
});

test("the files of a dropped folder are sorted out by name and size, before they are sent", async () => {
  const { ana } = await twoMembers();
  const offered = [
    [{ name: "plans" }, null],
    [{ name: "plans/Leave.MD", size: 10 }, null],
    [{ name: "plans/node_modules" }, "skipped: it holds installed or compiled code"],
    [{ name: "plans/.git/notes.md", size: 10 }, "skipped: it is hidden"],
    [{ name: "plans/credentials.json", size: 10 }, "skipped: it may hold a key or password"],
    [{ name: "plans/~$Budget.xlsx", size: 10 }, "skipped: it is an Office lock file"],
    [{ name: "plans/tool.exe", size: 10 }, "skipped: .exe files are not supported"],
    [{ name: "plans/log.txt", size: 2 ** 25 }, "failed: its size is over the limit of 20 MB"],
    [{ name: "plans/all.jsonl", size: 2 ** 28 }, "failed: its size is over the limit of 200 MB for an upload"],
  ];
  const { refusals } = await ana.call("POST", "/api/ingest/check", { files: offered.map(([file]) => file) });
  expect(refusals.map((one) => one && `${one.outcome}: ${one.reason}`)).toEqual(offered.map(([, refusal]) => refusal));
});

test("a bad upload becomes a dead letter with its cause, beside the good ones", async () => {
  const { app, ana } = await twoMembers();
  const [bad, good] = await ana.upload({ "tool.exe": "MZ", "wifi.txt": HANDBOOK["wifi.txt"] }, "everyone");
  expect([bad.error, good.state]).toEqual([expect.stringContaining("not supported"), "done"]);
  const [partial] = await ana.upload({ "notes.jsonl": `${"\n".repeat(2 ** 20)}{"id": "a", "text": "Kept."}\n{` });
  expect(partial.result).toMatchObject({ added: 1, failed: [{ name: "notes.jsonl" }] });
  expect((await ana.call("GET", "/api/jobs?state=troubled")).jobs.map(({ id }) => id)).toEqual([partial.id, bad.id]);
  expect(await ana.finished(await ana.call("POST", `/api/jobs/${bad.id}/retry`))).toMatchObject({ state: "dead" });
  expect(await ana.status("DELETE", `/api/jobs/${good.id}`)).toBe(409);
  await ana.call("DELETE", `/api/jobs/${bad.id}`);
  expect((await ana.call("GET", "/api/jobs?state=dead")).jobs).toEqual([]);
  expect(await countOf(app, "jobPieces")).toBe(0);
});

test("a push upserts and deletes by externalId, with its URL, date and readers, in order", async () => {
  const { ana, ben } = await twoMembers();
  const ticket = { externalId: "T-1", title: "Outage", url: "https://tracker.example/T-1", date: "2026-02-03" };
  await ana.push({ ...ticket, text: "The queue was full.", readers: ["ben@example.com"] });
  expect((await ana.push({ ...ticket, text: "The **disk** was full.", format: "markdown" })).result).toMatchObject({
    updated: 1,
  });
  expect((await ben.call("POST", "/api/trace", { query: "What was full?" })).results).toMatchObject([
    { ...ticket, date: "2026-02-03T00:00:00.000Z", text: "The disk was full." },
  ]);

  expect((await ben.push({ externalId: "T-1", deleted: true })).result).toMatchObject({ removed: 0 });
  await ana.push(
    { externalId: "T-2", text: "Also full." },
    { externalId: "T-2", deleted: true },
    { externalId: "T-1", deleted: true },
  );
  expect(await ana.found("What was full?")).toEqual([]);
});

test("bad requests are refused with their cause", async () => {
  const { ana } = await twoMembers();
  const refusal = async (path, body, options) => {
    const response = await ana.send("POST", path, body, options);
    return `${response.status} ${(await response.json()).error}`;
  };
  const pushing = (more) => refusal("/api/ingest", { documents: [{ externalId: "a", text: "x", ...more }] });
  expect(await pushing({ url: "javascript:alert(1)" })).toMatch(/^400 documents.0.url/);
  expect(await pushing({ date: "01/02/2026" })).toMatch(/^400 documents.0.date/);
  expect(await pushing({ reader: ["everyone"] })).toMatch(/^400 .*reader/);
  expect(await pushing({ readers: ["ben"] })).toMatch(/^400 "ben" is not a reader/);
  expect(await refusal("/api/ingest")).toMatch(/^400 Send files/);
  expect(await refusal("/api/answer", {}, { body: "{" })).toMatch(/^400 /);
  expect(await refusal("/api/answer", { query: " " })).toBe("400 query: is empty");
  expect(await refusal("/api/answer", { query: "x".repeat(2 ** 20) })).toMatch(/^413 /);
  expect(await ana.status("GET", "/api/sources/%00")).toBe(404);
  expect((await ana.call("GET", "/api/sources?text=%25")).total).toBe(0);
});

test("a sync's report and trace say nothing of a file that is hidden from the admin", async () => {
  const { app, as } = await newServer();
  const [ana, ben] = [await as("ana@example.com", "admin"), await as("ben@example.com", "admin")];
  const members = [
    ["plan.txt", "The plan."],
    ["severance.exe", "x"],
    ["removed.txt", "An earlier plan."],
  ];
  const folder = folderWith({ "layoffs.zip": zipOf(members), "film.mov": "x" });
  await ingestPaths(app, [folder]);
  const [removed] = (await ana.call("GET", "/api/sources?text=removed")).sources;
  await ana.call("DELETE", `/api/sources/${removed.id}`);
  await ingestPaths(app, [folder]);
  const { sources } = await ana.call("GET", "/api/sources");
  await ana.call("PUT", `/api/sources/${sources[0].id}/readers`, { readers: ["ana@example.com"] });

  const seenBy = async (admin) => JSON.stringify(await admin.call("GET", "/api/jobs?state=troubled"));
  expect(await seenBy(ana)).toContain("layoffs.zip/severance.exe");
  expect(await seenBy(ben)).toContain("film.mov");
  expect(await seenBy(ben)).not.toMatch(/layoffs|severance/);
  await app.tracing.tracer.flush();
  const spans = JSON.stringify(await app.store.db.selectFrom("spans").selectAll().execute());
  expect(spans).toContain("sync job");
  expect(spans).not.toMatch(/layoffs|severance/);
});
