import { Problem } from "../errors.ts";

export const MEGABYTE = 2 ** 20;
export const LONGEST_EXTERNAL_ID = 500;

/** docs/formats.md states each of these. */
export const LIMITS = {
  /** Text, Markdown, HTML, JSON and source code. */
  textBytes: 20 * MEGABYTE,
  fileBytes: 200 * MEGABYTE,
  /** Files that hold many documents. */
  bundleBytes: 500 * MEGABYTE,
  /** Of one document's text, once it is read. */
  characters: 100 * MEGABYTE,
  /** Of everything inside one file, at any depth. */
  unpackedBytes: 2048 * MEGABYTE,
  packedFiles: 50_000,
  /** Archives and attachments inside each other. */
  depth: 5,
  /** Pages, slides or frames. */
  pages: 10_000,
  /** Of one workbook or delimited file, without each row's empty end. */
  cells: 20_000_000,
  /** Of one sheet's XML, which must fit in a string. */
  sheetBytes: 500 * MEGABYTE,
  /** Of one part of a document or a presentation. */
  xmlBytes: 128 * MEGABYTE,
  xmlDepth: 250,
  pixels: 200_000_000,
};

export function overLimit(what: string, limit: string | number): Problem {
  return new Problem("tooLarge", `${what} over the limit of ${limit.toLocaleString("en")}`);
}
