import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, newInstall, openApp } from "../../../test/fixtures.ts";
import { mockProvider, using } from "../../../test/mock-provider.ts";
import { ingestPaths } from "../../app/ingest-paths.ts";
import { MockHub } from "../../models/local/testing/mock-hub.ts";
import { tinyModel } from "../../models/local/testing/tiny-model.ts";
import { createFirstFormat } from "../../store/migrations/first-format.ts";
import { addTracing } from "../../store/migrations/tracing.ts";
import { sqliteDialect } from "../../store/sqlite.ts";
import { decodeMentions } from "../mention.ts";
import { extractOutdated } from "./extract-outdated.ts";
import { tagPending } from "./tag-pending.ts";

async function storedNames({ store }) {
  const chunks = await store.db.selectFrom("chunks").select("mentions").orderBy("id").execute();
  return chunks.map(({ mentions }) =>
    decodeMentions(mentions)
      .filter(({ end }) => end > 0)
      .map(({ label, type }) => `${label}:${type}`),
  );
}

/** A model with one tag takes every word for a place. */
async function installWithModel() {
  const hub = await new MockHub(
    tinyModel(1, { architectures: ["BertForTokenClassification"], id2label: { 0: "B-LOC" } }),
  ).start();
  onTestFinished(() => hub.stop());
  const embedder = using(await mockProvider(), "TRACEPILOT_EMBEDDING_MODEL");
  const install = await newInstall({ ...embedder, HF_ENDPOINT: hub.url, TRACEPILOT_MODELS_DIR: folderWith() });
  return { off: install, on: { ...install, TRACEPILOT_NER_MODEL: MockHub.model }, hub };
}

test("a store from before mentions gets them when it is opened", async () => {
  const data = folderWith();
  const db = new Kysely({ dialect: sqliteDialect(join(data, "tracepilot.db")) });
  await sql`create table counters (name text primary key, value integer not null)`.execute(db);
  await createFirstFormat(db, "sqlite");
  await addTracing(db, "sqlite");
  const text = "See BILL-212.";
  const units = JSON.stringify([{ start: 0, end: text.length, kind: "paragraph", block: 0 }]);
  const [graph, title, sourceId, versionId, date] = ["default", "Notes", "s", "v", "2026-01-01"];
  const rows = {
    counters: { name: "format", value: 2 },
    collections: { id: "c", graph, kind: "uploads", location: "", name: "Uploads", readers: "[]" },
    sources: {
      id: sourceId,
      graph,
      collectionId: "c",
      file: "",
      externalId: "a",
      title,
      date,
      versionId,
      contentHash: "",
      chunkCount: 1,
      updatedAt: date,
    },
    versions: { id: versionId, sourceId, title, createdAt: date, structure: '{"blocks":[],"links":[]}', text },
    chunks: {
      sourceId,
      versionId,
      passageHash: "",
      language: "en",
      terms: "",
      charStart: 0,
      charEnd: text.length,
      headingPath: "[]",
      units,
      text,
    },
  };
  for (const [table, row] of Object.entries(rows)) await db.insertInto(table).values(row).execute();
  await db.destroy();
  expect(await storedNames(await openApp({ TRACEPILOT_DATA: data }))).toEqual([["BILL-212:Ticket"]]);
});

test("a model adds names and types, which indexes see and new rules neither lose nor double", async () => {
  const { off, on, hub } = await installWithModel();
  const folder = folderWith({ "a.txt": "cat Ophur BILL-212" });
  const before = await openApp(off);
  await ingestPaths(before, [folder]);
  expect(await storedNames(before)).toEqual([["Ophur:Other", "BILL-212:Ticket"]]);
  expect((await before.indexes("default")).names.postingsOf("cat")).toEqual([]);
  expect(hub.requests).toBe(0);

  const app = await openApp(on);
  expect((await ingestPaths(app, [folder])).degraded).toEqual([]);
  const both = [["Ophur:Place", "BILL-212:Ticket", "cat:Place"]];
  expect(await storedNames(app)).toEqual(both);
  expect((await before.indexes("default")).names.postingsOf("cat")).not.toEqual([]);

  await app.store.db.updateTable("chunks").set({ extractor: 0 }).execute();
  await extractOutdated(app.store.db);
  expect(await storedNames(app)).toEqual(both);
});

test("a model that is stopped carries on where it was", async () => {
  const app = await openApp((await installWithModel()).off);
  await ingestPaths(app, [folderWith(Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`${at}.txt`, "cat"])))]);
  const run = (signal, report) => tagPending(app.store.db, app.models.local, MockHub.model, { signal, report });
  const stop = new AbortController();
  await expect(run(stop.signal, () => stop.abort())).rejects.toThrow("aborted");
  const reports = [];
  await run(new AbortController().signal, (...progress) => reports.push(progress));
  expect(reports).toEqual([[2, 2]]);
  expect(await storedNames(app)).toEqual(Array(10).fill(["cat:Place"]));
});

test("ingest says when the model fails, and keeps the rules' names", async () => {
  const { on, hub } = await installWithModel();
  hub.files = tinyModel();
  const app = await openApp(on);
  const { degraded } = await ingestPaths(app, [folderWith({ "a.txt": "cat BILL-212" })]);
  expect(degraded).toEqual([{ stage: "entities", reason: expect.stringContaining("Choose a token classifier") }]);
  expect(await storedNames(app)).toEqual([["BILL-212:Ticket"]]);
});
