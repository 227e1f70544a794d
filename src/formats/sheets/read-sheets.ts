import { extname } from "node:path";
import { decode } from "../decode.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS, MEGABYTE, overLimit } from "../limits.ts";
import type { Content, OpenFile } from "../reader.ts";
import { addGrid } from "./add-grid.ts";
import { gridOfDelimited } from "./delimited.ts";
import type { Grid } from "./grid.ts";

const ZIP = /^504b0[35]/;
/** A compound file, or the bare records of Excel 2 to 4. */
const BINARY = /^(?:d0cf11e0|090[0248]..00)/;
const XML_WORKBOOK = /<(?:\w+:)?Workbook\s/;
const HTML = /^\s*<(?:[!?]|(?:html|head|body|meta|style|table|div|h\d|p)\b)/i;
const USUAL_DELIMITERS: Record<string, string> = { ".csv": ",", ".tsv": "\t" };

/** Goes by the content, because systems export HTML and text under Excel's extensions, and people rename files. */
export async function readSheets(file: OpenFile): Promise<Content> {
  const signature = Buffer.from(file.bytes.subarray(0, 4)).toString("hex");
  if (ZIP.test(signature)) await checkPackage(file);
  if (ZIP.test(signature) || BINARY.test(signature)) return readWorkbook(file, file.bytes);

  const text = decode(file.bytes);
  const usual = USUAL_DELIMITERS[extname(file.name).toLowerCase()];
  if (!usual && XML_WORKBOOK.test(text.slice(0, 2000))) return readWorkbook(file, text);
  if (!usual && HTML.test(text) && /<table\b/i.test(text))
    return (await import("../read-text.ts")).readText("html", text, file.fallbackTitle);
  const grid = gridOfDelimited(text, usual ?? "\t");
  if (!usual && (HTML.test(text) || !isTabular(grid))) throw new Error("it holds text without a table");
  return contentOf(file, [grid]);
}

async function checkPackage(file: OpenFile): Promise<void> {
  const { openZip, unpack } = await import("../zip.ts");
  const parts = await openZip(file);
  if (parts.some(({ uncompressedSize }) => uncompressedSize > LIMITS.sheetBytes))
    throw overLimit("the unpacked size of a sheet is", `${LIMITS.sheetBytes / MEGABYTE} MB`);
  // SheetJS checks neither a part's checksum nor its stated size.
  for (const part of parts) if (/\.(?:xml|bin)$/i.test(part.filename)) await unpack(part);
}

async function readWorkbook(file: OpenFile, content: Uint8Array | string): Promise<Content> {
  return contentOf(file, (await import("./workbook.ts")).gridsOfWorkbook(file, content));
}

function isTabular({ rows }: Grid): boolean {
  return rows.filter(({ cells }) => cells.length > 1).length > Math.max(1, rows.length / 2);
}

function contentOf(file: OpenFile, grids: Iterable<Grid>): Content {
  const builder = new DocumentBuilder();
  for (const grid of grids) {
    file.advance();
    addGrid(builder, grid);
  }
  // The first heading is only the first sheet's name.
  return { document: builder.finish(file.fallbackTitle, "") };
}
