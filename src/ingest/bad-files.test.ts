import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { countOf, folderWith, found, newApp, writeFiles } from "../../test/fixtures.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { zipOf } from "../formats/archive/testing/zip-of.ts";
import { text, writePdf } from "../formats/pdf/testing/write-pdf.ts";
import { getSourceNamed } from "../sources/read-sources.ts";

const pdfSaying = (words) => writePdf([{ content: words ? [text(72, 100, words)] : [] }]);
const LOCKED = readFileSync(new URL("../formats/pdf/testing/user-password.pdf", import.meta.url));

async function ingested(files, inner = "") {
  const app = await newApp(using(await mockProvider(), "TRACEPILOT_EMBEDDING_MODEL"));
  const folder = folderWith(files);
  const sync = (path = "") => ingestPaths(app, [join(folder, path)]);
  return { app, folder, sync, report: await sync(inner) };
}

test.each([
  ["encrypted", LOCKED],
  ["damaged", pdfSaying("The boiler is serviced in June.").subarray(0, 120)],
  ["holds no text", pdfSaying("")],
])("a good version stays when its file goes bad: %s", async (cause, bytes) => {
  const { app, folder, sync } = await ingested({ "boiler.pdf": pdfSaying("The boiler is serviced in March.") });
  writeFiles(folder, { "boiler.pdf": bytes, "lift.txt": "The lift is new." });
  expect(await sync()).toMatchObject({
    added: 1,
    removed: 0,
    failed: [{ name: "boiler.pdf", reason: expect.stringContaining(cause) }],
  });
  expect(await found(app, OPERATOR, "boiler March")).toContain("boiler.pdf");
  expect(await countOf(app, "versions")).toBe(2);
});

test("a bad file is reported by every sync, but read again only when it or the settings change", async () => {
  const { app, sync } = await ingested({
    "blank.pdf": pdfSaying(""),
    "locked.pdf": LOCKED,
    "empty.md": "",
    "film.mov": "x",
  });
  // Files are only remembered once they are too old to change unnoticed.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 5000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const { skipped, failed } = await sync();
  expect(failed).toEqual([
    { name: "blank.pdf", reason: "it holds no text" },
    { name: "locked.pdf", reason: expect.stringContaining("password") },
  ]);
  expect(skipped.map(({ name }) => name).sort()).toEqual(["empty.md", "film.mov"]);
  expect(await sync()).toMatchObject({ skipped, failed });

  const remembered = { failed: [{ name: "locked.pdf", reason: "as remembered" }] };
  const file = app.store.db.updateTable("files").where("path", "=", "locked.pdf");
  await file.set({ omissions: JSON.stringify(remembered) }).execute();
  expect((await sync()).failed).toContainEqual(remembered.failed[0]);
  app.settings.reading.timeoutSeconds++;
  expect(await sync()).toMatchObject({ failed });
});

test("an archive's sources follow its members, and stay while a member or the archive is bad", async () => {
  const members = ["a", "b", "c"].map((name) => [`${name}.pdf`, pdfSaying(`Valve ${name} is closed.`)]);
  const { app, folder, report, sync } = await ingested({ "in/export.zip": zipOf(members) }, "in");
  expect(report).toMatchObject({ added: 3, failed: [] });
  const { id } = await getSourceNamed(app.store.db, OPERATOR, "default", "export.zip/a.pdf");
  await expect(getSourceNamed(app.store.db, OPERATOR, "default", "export.zip")).rejects.toThrow("export.zip/a.pdf");

  expect(await sync()).toMatchObject({ added: 0, unchanged: 3, removed: 0 });
  expect(await getSourceNamed(app.store.db, OPERATOR, "default", "in/export.zip/a.pdf")).toMatchObject({ id });

  writeFiles(folder, { "in/export.zip": zipOf([members[0], ["b.pdf", LOCKED]]) });
  const failed = [{ name: "in/export.zip", reason: expect.stringMatching(/^b\.pdf: it is encrypted/) }];
  expect(await sync()).toMatchObject({ unchanged: 1, removed: 1, failed });
  writeFiles(folder, { "in/export.zip": zipOf(members).subarray(0, 300) });
  expect(await sync()).toMatchObject({ removed: 0, failed: [{ name: "in/export.zip" }] });
  expect(await countOf(app, "sources")).toBe(2);
});

test.each([
  ["x.zip", zipOf([["a.md", "The lift is new."]]), ""],
  ["x.zip", zipOf([["a.md", "The lift is new."]]), zipOf([])],
  ["x.zip", zipOf([["in.zip", zipOf([["a.md", "The lift is new."]])]]), zipOf([["in.zip", ""]])],
  ["x.jsonl", '{"id": "a", "text": "The lift is new."}', "\r\n"],
])("the sources of %s stay when a failed export empties it (%#)", async (name, good, emptied) => {
  const { folder, sync } = await ingested({ [name]: good });
  writeFiles(folder, { [name]: emptied });
  const failed = [{ reason: "it holds no text; its earlier version stays" }];
  expect(await sync()).toMatchObject({ removed: 0, failed });
});

test("a PDF whose pictures change under the same text is stored anew", async () => {
  const words = text(72, 100, "The site plan is below.");
  const { folder, sync } = await ingested({ "plan.pdf": writePdf([{ content: [words, "72 400 200 200 re S"] }]) });
  writeFiles(folder, { "plan.pdf": writePdf([{ content: [words] }]) });
  expect(await sync()).toMatchObject({ updated: 1 });
});

test("a source with more passages than the index takes in at once is found to its end", async () => {
  const parts = Array.from({ length: 520 }, (_, at) => `# Part ${at}\n\nValve v${at}x opens.`);
  const { app } = await ingested({ "valves.md": parts.join("\n\n"), "other.md": "The lift is new." });
  const { keywords, allowed } = (await app.indexes("default")).scope(OPERATOR, {});
  expect(allowed.filter(Boolean)).toHaveLength(521);
  expect(keywords.holding(["v519x"], 5)).toHaveLength(1);
});
