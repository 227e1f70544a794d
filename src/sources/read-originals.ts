import { posix } from "node:path";
import { z } from "zod";
import type { Reader } from "../access/reader.ts";
import { readPieces } from "../store/pieces.ts";
import type { Database } from "../store/store.ts";
import { PAGE_SCALE, type Range, type WordBox } from "../text/document.ts";
import { lineBoxesOf } from "./line-boxes.ts";
import { getSource, noSuchSource, type Source } from "./read-sources.ts";

/** A quote covers two pages at most, and a search result a few. */
export const MOST_MARKED_PAGES = 20;

export const originalSummary = z.object({
  id: z.string(),
  name: z.string().describe("Its file name"),
  attachment: z.string().nullable().describe("As in a citation's location"),
  size: z.int(),
  pageCount: z.int(),
});
type OriginalSummary = z.infer<typeof originalSummary>;

const share = z.number();
export const pageBox = z
  .object({ originalId: z.string(), page: z.int(), left: share, top: share, right: share, bottom: share })
  .describe("Its edges are shares of the page as it is shown, from the top left");
type PageBox = z.infer<typeof pageBox>;

/** Only the current version has any. */
export async function listOriginals(
  db: Database,
  reader: Reader,
  sourceId: string,
  versionId: string,
): Promise<OriginalSummary[]> {
  return originalsOf(db, await getSource(db, reader, sourceId), versionId);
}

async function originalsOf(db: Database, source: Source, versionId: string): Promise<OriginalSummary[]> {
  const rows = await db
    .selectFrom("originals")
    .select(["id", "attachment", "size", "pageCount"])
    .where("sourceId", "=", source.id)
    .where("versionId", "=", versionId)
    .orderBy("position")
    .execute();
  return rows.map((row) => ({ ...row, name: posix.basename(row.attachment ?? source.externalId) }));
}

export async function openOriginal(db: Database, reader: Reader, sourceId: string, originalId: string) {
  const source = await getSource(db, reader, sourceId);
  const original = (await originalsOf(db, source, source.versionId)).find(({ id }) => id === originalId);
  if (!original) throw noSuchSource();
  async function* read(range: Range): AsyncGenerator<Uint8Array> {
    let missing = range.end - range.start;
    for await (const piece of readPieces(db, "originalPieces", originalId, range)) {
      missing -= piece.length;
      yield piece;
    }
    if (missing > 0) throw new Error("The original was replaced or deleted while it was being read.");
  }
  return { ...original, read };
}

/** Where a range of a version's text stands on the pages of its originals, in the order of the text. */
export async function getBoxes(
  db: Database,
  reader: Reader,
  sourceId: string,
  { version, ...range }: Range & { version?: string },
): Promise<PageBox[]> {
  const source = await getSource(db, reader, sourceId);
  const pages = await db
    .selectFrom("originalPages")
    .innerJoin("originals", "originals.id", "originalId")
    .select(["originalId", "page", "words"])
    .where("sourceId", "=", source.id)
    .where("versionId", "=", version ?? source.versionId)
    .where("charStart", "<", range.end)
    .where("charEnd", ">", range.start)
    .orderBy("charStart")
    .limit(range.start < range.end ? MOST_MARKED_PAGES : 0)
    .execute();
  return pages.flatMap(({ originalId, page, words }) => {
    const stored: WordBox[] = JSON.parse(words);
    return lineBoxesOf(stored, range).map(({ left, top, right, bottom }) => ({
      originalId,
      page,
      left: left / PAGE_SCALE,
      top: top / PAGE_SCALE,
      right: right / PAGE_SCALE,
      bottom: bottom / PAGE_SCALE,
    }));
  });
}
