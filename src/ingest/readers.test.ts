import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { countOf, folderWith, newApp, writeFiles } from "../../test/fixtures.ts";
import { mockProvider, using } from "../../test/mock-provider.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";
import { zipOf } from "../formats/archive/testing/zip-of.ts";
import { removeSource, removeSourcesAt, shareSource } from "../sources/manage-sources.ts";
import { getSourceNamed, listSources } from "../sources/read-sources.ts";
import { holderOf } from "./open-path.ts";

const PAY = "The chief executive is paid 400,000 a year, and the bonus is agreed by the board each spring.";
const [ANA, FINANCE, ALL] = ["ana@example.com", "group:finance", "everyone"];

async function setUp() {
  const app = await newApp(using(await mockProvider(), "TRACEPILOT_EMBEDDING_MODEL"));
  const { db } = app.store;
  const folder = folderWith({ "lunch.md": "Lunch is at noon.", "hr/pay.md": PAY });
  const idOf = async (name) => (await getSourceNamed(db, OPERATOR, "default", name)).id;
  return {
    app,
    folder,
    idOf,
    ingest: (path = "", reader = "", more = {}) =>
      ingestPaths(app, [join(folder, path)], { readers: reader ? [reader] : undefined, ...more }),
    share: async (name, reader) => shareSource(db, OPERATOR, await idOf(name), [reader]),
    move: (from, to) => renameSync(join(folder, from), join(folder, to)),
    readers: async () => {
      const { sources } = await listSources(db, OPERATOR, { graph: "default", offset: 0, limit: 50 });
      return sources.map((source) => `${source.externalId} ${source.readers}`).sort();
    },
  };
}

test.each([
  [[[""], ["hr", ANA]], ANA, ALL],
  [[["hr", ANA], [""]], ANA, ALL],
  [[["hr/pay.md", ANA], ["hr"], ["", FINANCE]], ANA, FINANCE],
  [[[""], ["hr", ANA], ["", FINANCE]], ANA, FINANCE],
  [[["", FINANCE], ["hr/pay.md"]], FINANCE, FINANCE],
  [[["hr"], ["", FINANCE]], FINANCE, FINANCE],
])("overlapping paths %j make one source a file, with the innermost readers", async (steps, pay, lunch) => {
  const { folder, ingest, readers } = await setUp();
  symlinkSync(join(folder, "hr/pay.md"), join(folder, "link.md"));
  for (const [path, reader] of steps) expect((await ingest(path, reader)).failed).toEqual([]);
  expect(await readers()).toEqual([`hr/pay.md ${pay}`, `lunch.md ${lunch}`]);
  rmSync(join(folder, "hr/pay.md"));
  await ingest();
  expect(await readers()).toEqual([`lunch.md ${lunch}`]);
});

test("overlapping paths in one command are synced once", async () => {
  const { app, folder } = await setUp();
  expect(await ingestPaths(app, [join(folder, "hr"), folder])).toMatchObject({ added: 2, unchanged: 0, failed: [] });
});

test("a hidden path starts with the readers of the folder around it", async () => {
  const { folder, ingest, readers } = await setUp();
  writeFiles(folder, { ".drafts/plan.md": "A plan." });
  await ingest("", FINANCE);
  await ingest(".drafts");
  expect(await readers()).toContain(`plan.md ${FINANCE}`);
});

test.each([
  [[["hr", ANA], [""]], ANA],
  [[[""], ["hr", ANA]], ANA],
  [[["hr/pay.md", ANA], ["hr"], [""]], ANA],
  [[["", FINANCE], ["hr/pay.md"]], FINANCE],
])("an ignored path that is named in %j is read, and keeps its readers", async (steps, pay) => {
  const { app, folder, ingest, readers } = await setUp();
  writeFiles(folder, { ".gitignore": "hr/\nlunch.md" });
  for (const [path, reader] of steps) await ingest(path, reader);
  expect(await ingest()).toMatchObject({ added: 0, removed: 0 });
  expect(await readers()).toEqual([`hr/pay.md ${pay}`]);

  await removeSourcesAt(app.store.db, await holderOf(app.store.db, "default", join(folder, "hr")));
  writeFiles(folder, { "hr/new.md": "A new file." });
  expect(await ingest()).toMatchObject({ added: 0 });
});

test("a file that moves into or out of a restricted path is restricted", async () => {
  const { ingest, move, readers } = await setUp();
  await ingest("hr", ANA);
  await ingest();
  move("lunch.md", "hr/lunch.md");
  move("hr/pay.md", "pay.md");
  await ingest();
  expect(await readers()).toEqual([`hr/lunch.md ${ANA}`, `pay.md ${ANA}`]);
});

test("an inner path can be removed and restored", async () => {
  const { app, folder, ingest, readers } = await setUp();
  await ingest();
  await ingest("hr", ANA);
  expect(await removeSourcesAt(app.store.db, await holderOf(app.store.db, "default", join(folder, "hr")))).toBe(1);
  expect(await ingest("lunch.md", "", { restore: true })).toMatchObject({ added: 0 });
  await ingest("hr", "", { restore: true });
  expect(await readers()).toContain(`hr/pay.md ${ANA}`);
});

test.each([
  ["at its path with other text", "hr/pay.md", "Quite another matter."],
  ["at another path", "back.md", PAY],
  ["at another path, edited", "back.md", PAY.replace("400", "450")],
  ["over another file", "lunch.md", PAY],
])("a restricted file that is deleted and comes back %s stays restricted", async (_how, name, text) => {
  const { app, folder, ingest, share, readers } = await setUp();
  await ingest();
  await share("hr/pay.md", ANA);
  rmSync(join(folder, "hr/pay.md"));
  await ingest();
  expect(JSON.stringify(await app.store.db.selectFrom("keptReaders").selectAll().execute())).not.toContain("bonus");
  writeFiles(folder, { [name]: text, "new.md": "The board meets each spring." });
  await ingest();
  expect(await readers()).toEqual(expect.arrayContaining([`${name} ${ANA}`, `new.md ${ALL}`]));
});

test("a restriction outlives a rename with a rewrite, a removal and new readers for the folder, until it is lifted", async () => {
  const { app, folder, idOf, ingest, share, move, readers } = await setUp();
  await ingest();
  await share("hr/pay.md", ANA);
  move("hr/pay.md", "wages.md");
  writeFiles(folder, { "wages.md": "Quite another matter." });
  await ingest();
  await removeSource(app.store.db, OPERATOR, await idOf("wages.md"));
  await ingest("", FINANCE, { restore: true });
  expect(await readers()).toEqual([`lunch.md ${FINANCE}`, `wages.md ${ANA}`]);
  await share("wages.md", FINANCE);
  move("wages.md", ".away");
  await ingest();
  expect(await countOf(app, "sources")).toBe(1);
  writeFiles(folder, { "wages.md": "Quite another matter." });
  await ingest();
  expect(await readers()).toContain(`wages.md ${FINANCE}`);
});

test("files from one template come back with their own readers, and a new one gains no reader from them", async () => {
  const { folder, ingest, share, move, readers } = await setUp();
  writeFiles(folder, { "hr/ben.md": `${PAY} For Ben.` });
  await ingest("", FINANCE);
  await share("hr/pay.md", ANA);
  await share("hr/ben.md", "ben@example.com");
  move("hr", ".away");
  await ingest();
  move(".away", "hr");
  writeFiles(folder, { "li.md": `${PAY} For Li.` });
  await ingest();
  expect(await readers()).toEqual(["hr/ben.md ben@example.com", `hr/pay.md ${ANA}`, "li.md ", `lunch.md ${FINANCE}`]);
});

test("a member's own restriction outlives new readers for its archive, and moves with edits", async () => {
  const { app, folder, ingest, share, move, readers } = await setUp();
  rmSync(join(folder, "hr"), { recursive: true });
  const pack = (archive, name, text) =>
    writeFiles(folder, {
      [archive]: zipOf([
        ["a.md", "The lift is new."],
        [name, text],
      ]),
    });
  pack("x.zip", "pay.md", PAY);
  await ingest();
  await share("x.zip/pay.md", ANA);
  await ingest("x.zip", FINANCE);
  expect(await readers()).toEqual([`lunch.md ${ALL}`, `x.zip/a.md ${FINANCE}`, `x.zip/pay.md ${ANA}`]);
  await ingest("x.zip", ALL);

  pack("x.zip", "pay.md", `${PAY} It is taxed.`);
  await ingest();
  expect(await countOf(app, "keptReaders")).toBe(0);
  pack("x.zip", "2027/pay.md", PAY.replace("400", "450"));
  await ingest();
  expect(await readers()).toEqual([`lunch.md ${ALL}`, `x.zip/2027/pay.md ${ANA}`, `x.zip/a.md ${ALL}`]);
  move("x.zip", "y.zip");
  pack("y.zip", "2027/pay.md", "Quite another matter.");
  await ingest();
  expect(await readers()).toContain(`y.zip/2027/pay.md ${ANA}`);
});
