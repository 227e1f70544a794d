import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, onTestFinished, test } from "vitest";
import { entriesOf } from "../../../test/read-files.ts";
import { LIMITS } from "../limits.ts";
import { zipOf } from "./testing/zip-of.ts";

const read = async (members) => (await entriesOf("x.zip", zipOf(members))).map((entry) => entry.externalId ?? entry);
const named = (...names) => names.map((name) => [name, "Some text."]);

test("each member is a document, also in an inner archive or JSONL", async () => {
  const lines = '{"id": 1, "text": "One."}\n{"id": 2}';
  expect(
    await read([["docs/", ""], ...named("docs/A.TXT"), ["in.zip", zipOf(named("b.md"))], ["c.jsonl", lines]]),
  ).toEqual([
    "x.zip/docs/A.TXT",
    "x.zip/in.zip/b.md",
    "x.zip/c.jsonl/1",
    { problem: expect.stringMatching(/^c\.jsonl: line 2/), id: "x.zip/c.jsonl/2" },
  ]);
});

test.each([
  ["Gebühren/März.txt", "cp850"],
  ["Договор аренды.txt", "cp866"],
  ["議事録/予定表.txt", "cp932"],
  ["年度财务报告.txt", "gbk"],
  ["Résumé.txt".normalize("NFD"), "utf8"],
])("the name %s is read from %s", async (name, encoding) => {
  expect(await read(named(iconv.encode(name, encoding)))).toEqual([`x.zip/${name.normalize()}`]);
});

test("any path stays below the archive, and a repeated one is numbered", async () => {
  expect(await read([["d\\", ""], ...named("d\\a.txt", "../../b.txt", "/etc/c.txt", "./b.txt")])).toEqual([
    "x.zip/d/a.txt",
    "x.zip/b.txt",
    "x.zip/etc/c.txt",
    "x.zip/b (2).txt",
  ]);
});

test("no two members share an id", async () => {
  const members = named("a.txt", "a (2).txt", "./a.txt", "in.zip/a.txt", "l.jsonl/a.txt");
  members.push(["in.zip", zipOf(named("a.txt"))], ["l.jsonl", '{"id": "a.txt", "text": "One."}']);
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...members), { minLength: 1 }), async (chosen) => {
    expect(new Set(await read(chosen)).size).toBe(chosen.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("what a folder would skip is skipped, and a Mac's metadata quietly", async () => {
  const names = ["__MACOSX/._a.txt", ".DS_Store", "node_modules/a.md", "node_modules/b.md", "id_rsa.txt", "a.exe"];
  const entries = await read([...named(...names), ["link.txt", "/etc/hosts", { mode: 0o120777 }]]);
  expect(entries.map(({ skipped }) => `${skipped.name}: ${skipped.reason}`)).toEqual([
    "x.zip/node_modules: it holds installed or compiled code",
    "x.zip/id_rsa.txt: it may hold a key or password",
    "x.zip/a.exe: .exe files are not supported",
    "x.zip/link.txt: it is a link",
  ]);
});

test.each([
  [{ flags: 1 }, "it is encrypted"],
  [{ crc: 1 }, "it is damaged"],
  [{ size: 3 }, "it is damaged"],
  [{ size: 300 }, "it is damaged"],
  [{ size: 3, method: 9 }, "it is damaged"],
  [{ method: 12 }, "it is packed by a method that is not supported"],
  [{ size: 2 ** 30 }, "its size is over the limit"],
])("a member with %j is named, and the others go on", async (header, cause) => {
  expect(await read([["bad.txt", "Some text.", header], ...named("good.txt")])).toEqual([
    { problem: expect.stringContaining(`bad.txt: ${cause}`), id: "x.zip/bad.txt" },
    "x.zip/good.txt",
  ]);
});

test("a damaged inner archive has no id, since it may have held any", async () => {
  expect(await read(named("in.zip"))).toEqual([{ problem: expect.stringMatching(/^in\.zip: it is damaged/) }]);
});

test("a path that is too long for an id is refused", async () => {
  expect(await read(named(`${"a".repeat(500)}.txt`))).toMatchObject([
    { problem: expect.stringContaining("500 characters") },
  ]);
});

test("ZIP64 and Deflate64 are read", async () => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { zip64: true, useWebWorkers: false });
  await writer.add("a.txt", new TextReader("Large."));
  expect(await entriesOf("x.zip", await writer.close())).toMatchObject([{ document: { text: "Large." } }]);
  // Without long matches, the two methods write the same bytes.
  expect(await read([["a.txt", "Some text.", { method: 9 }]])).toEqual(["x.zip/a.txt"]);
});

test("overlapping members and a huge stated size refuse the whole archive", async () => {
  await expect(read([...named("a.txt"), ["b.txt", "Some text.", { offset: 0 }]])).rejects.toThrow("its files overlap");
  await expect(read([["a.txt", "", { size: 2 ** 31 + 1 }]])).rejects.toThrow("its unpacked size is over the limit");
});

test("nesting has a limit", async () => {
  let members = named("a.txt");
  for (let depth = 1; depth < LIMITS.depth; depth++) members = [["in.zip", zipOf(members)]];
  expect(await read(members)).toEqual([expect.stringMatching(/a\.txt$/)]);
  expect(await read([["in.zip", zipOf(members)]])).toMatchObject([{ problem: expect.stringContaining("5 levels") }]);
});

test("files are counted at all depths together", async () => {
  const { packedFiles } = LIMITS;
  onTestFinished(() => void Object.assign(LIMITS, { packedFiles }));
  LIMITS.packedFiles = 3;
  const inner = ["in.zip", zipOf(named("a.txt", "b.txt"))];
  await expect(read(named("a.txt", "b.txt", "c.txt", "d.txt"))).rejects.toThrow("its number of files is over");
  await expect(read([inner, inner])).rejects.toThrow("its number of files is over");
});
