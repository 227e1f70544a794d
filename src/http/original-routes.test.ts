import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { countOf } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { DocumentBuilder } from "../formats/document-builder.ts";
import { prepareSource } from "../ingest/prepare-source.ts";
import { SourceWriter } from "../ingest/source-writer.ts";
import { uploadsOf } from "../sources/collections.ts";
import { sha256 } from "../text/hash.ts";

const MEGABYTE = 2 ** 20;
const NAME = 'Précis "€"\r\n.pdf';

/** Saves a mail with a PDF of three pages, the second of them blank. Returns what its viewer is given. */
async function saveMail({ store }, sender, bytes) {
  const pdf = new DocumentBuilder();
  pdf.moveTo({ page: 1 });
  pdf.add({ kind: "paragraph" }, "Delivery takes nine days.");
  pdf.moveTo({ page: 3 }, 15);
  const wordsAt = (top, ...ranges) => ranges.map((range, at) => [...range, at * 1000, top, at * 1000 + 900, top + 200]);
  pdf.keepOriginal({ bytes, pages: [wordsAt(9000, [0, 8], [9, 14]), [], wordsAt(500, [15, 19], [20, 25])] });
  const mail = new DocumentBuilder();
  mail.add({ kind: "paragraph" }, "See the offer.");
  mail.attach(NAME, pdf.finish("", ""));

  const writer = new SourceWriter(store.db, await uploadsOf(store.db, "default", sender.user), AbortSignal.any([]));
  const source = prepareSource({ externalId: "offer.eml", document: mail.finish("Offer", "") });
  await writer.save(source, { file: "", url: null, modifiedAt: "2026-01-01T00:00:00.000Z" });
  await writer.flush();
  const { sources } = await sender.call("GET", "/api/sources");
  const path = `/api/sources/${sources[0].id}`;
  const { version } = await sender.call("GET", path);
  const start = version.text.indexOf("Delivery");
  const boxes = `${path}/boxes?version=${version.id}&start=${start}&end=${start + 19}`;
  return { path, version, boxes, file: `${path}/originals/${version.originals[0].id}` };
}

test("an original is served whole and in ranges, with the boxes of a quote, for as long as it is current", async () => {
  const { app, as } = await newServer();
  const [ana, admin] = [await as("ana@example.com"), await as("admin@example.com", "admin")];
  const bytes = randomBytes(2.5 * MEGABYTE);
  const first = await saveMail(app, ana, bytes);
  expect(first.version.originals).toMatchObject([{ name: NAME, attachment: NAME, size: bytes.length, pageCount: 3 }]);
  expect(first.version.anchors.map(({ page }) => page)).toEqual([undefined, 1, 3]);
  expect((await ana.call("GET", first.boxes)).boxes).toMatchObject([
    { originalId: first.version.originals[0].id, page: 1, left: 0, top: 0.9, right: 0.19, bottom: 0.92 },
    { page: 3, left: 0, top: 0.05, right: 0.09, bottom: 0.07 },
  ]);

  const get = (range) => ana.send("GET", first.file, undefined, { headers: range && { range } });
  for (const [range, status, start, end] of [
    [undefined, 200],
    ["bytes=0-0", 206, 0, 1],
    [`bytes=${MEGABYTE - 1}-${2 * MEGABYTE}`, 206, MEGABYTE - 1, 2 * MEGABYTE + 1],
    [`bytes=${MEGABYTE}-`, 206, MEGABYTE],
    ["bytes=-10", 206, -10],
    ["bytes=0-1,5-6", 200],
    ["pages=1", 200],
  ]) {
    const response = await get(range);
    expect([response.status, sha256(await response.bytes())], range).toEqual([
      status,
      sha256(bytes.subarray(start, end)),
    ]);
  }
  expect((await get(`bytes=${bytes.length}-`)).status).toBe(416);
  expect(Object.fromEntries((await get("bytes=2-5")).headers)).toMatchObject({
    "content-range": `bytes 2-5/${bytes.length}`,
    "content-disposition": expect.stringMatching(/^attachment;.*UTF-8''Pr%C3%A9cis%20%22%E2%82%AC%22%0D%0A\.pdf$/),
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
  });

  const refusal = async (client, path) => {
    const response = await client.send("GET", path);
    return [response.status, await response.text()];
  };
  const missing = await refusal(admin, "/api/sources/none/originals/none");
  expect(missing[0]).toBe(404);
  const own = (await saveMail(app, admin, randomBytes(10))).path;
  for (const path of [first.file, first.boxes, first.file.replace(first.path, own)])
    expect(await refusal(admin, path)).toEqual(missing);
  await admin.call("DELETE", own);

  const second = await saveMail(app, ana, randomBytes(10));
  expect(await refusal(ana, first.file)).toEqual(missing);
  expect((await ana.call("GET", first.boxes)).boxes).toEqual([]);
  expect((await ana.call("GET", `${first.path}?version=${first.version.id}`)).version.originals).toEqual([]);
  expect((await ana.call("GET", second.boxes)).boxes).toHaveLength(2);
  expect(await countOf(app, "originalPieces")).toBe(1);

  await ana.call("DELETE", first.path);
  for (const table of ["originals", "originalPages", "originalPieces"]) expect(await countOf(app, table)).toBe(0);
});
