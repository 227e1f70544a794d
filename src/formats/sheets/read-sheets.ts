import { extname } from "node:path";
import type { WorkBook } from "@e965/xlsx";
import { decode } from "../decode.ts";
import { DocumentBuilder } from "../document-builder.ts";
import type { Content, OpenFile } from "../reader.ts";
import { addGrid } from "./add-grid.ts";
import { gridOfDelimited } from "./delimited.ts";
import type { Grid } from "./grid.ts";
import { gridsOfWorkbook } from "./workbook.ts";

const ZIP = /^504b0[35]/;
/** A compound file, or the bare records of Excel 2 to 4. */
const BINARY = /^(?:d0cf11e0|090[0248]..00)/;
const XML_WORKBOOK = /<(?:\w+:)?Workbook\s/;
const HTML = /^\s*<(?:[!?]|(?:html|head|body|meta|style|table|div|h\d|p)\b)/i;
const USUAL_DELIMITERS: Record<string, string> = { ".csv": ",", ".tsv": "\t" };

/** Delimited text need not wait for SheetJS to load. */
const parsers = () => import("./parse-workbook.ts");

/** Goes by the content, because systems export HTML and text under Excel's extensions, and people rename files. */
export async function readSheets(file: OpenFile): Promise<Content> {
  const signature = Buffer.from(file.bytes.subarray(0, 4)).toString("hex");
  const fromWorkbook = (book: WorkBook) => contentOf(file, gridsOfWorkbook(file, book));
  if (ZIP.test(signature)) return fromWorkbook(await (await parsers()).parseZipped(file));
  if (BINARY.test(signature)) return fromWorkbook((await parsers()).parseBinary(file.bytes));

  const text = decode(file.bytes);
  const usual = USUAL_DELIMITERS[extname(file.name).toLowerCase()];
  if (!usual && XML_WORKBOOK.test(text.slice(0, 2000))) return fromWorkbook((await parsers()).parseXml(text));
  if (!usual && HTML.test(text) && /<table\b/i.test(text))
    return (await import("../read-text.ts")).readText("html", text, file.fallbackTitle);
  const grid = gridOfDelimited(text, usual ?? "\t");
  if (!usual && (HTML.test(text) || !isTabular(grid))) throw new Error("it holds text without a table");
  return contentOf(file, [grid]);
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
