import { CFB, type ParsingOptions, parse_zip, read, set_cptable, type WorkBook } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { messageOf } from "../../errors.ts";
import { LIMITS, MEGABYTE, overLimit } from "../limits.ts";
import { encrypted, type OpenFile } from "../reader.ts";
import { openZip, unpack } from "../zip.ts";

// Excel 95 and some exporting systems write text in a code page.
set_cptable(codePages);

const OPTIONS: ParsingOptions = { dense: true, cellNF: true, cellHTML: false, sheetStubs: true };
const PICTURE = /\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf|svg)$/i;
const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** SheetJS's own unzipping is slow, checks no checksum, and fails on some files that were written as a stream. */
export async function parseZipped(file: OpenFile): Promise<WorkBook> {
  const parts = await openZip(file);
  if (parts.some(({ uncompressedSize }) => uncompressedSize > LIMITS.sheetBytes))
    throw overLimit("the unpacked size of a sheet is", `${LIMITS.sheetBytes / MEGABYTE} MB`);
  const container: unknown = CFB.utils.cfb_new();
  for (const part of parts.filter(({ filename }) => !PICTURE.test(filename)))
    CFB.utils.cfb_add(container, part.filename, bufferOf(await unpack(part)), { unsafe: true });
  file.advance();
  return parsing(() => parse_zip(container, { ...OPTIONS }));
}

export function parseBinary(bytes: Uint8Array): WorkBook {
  return parsing(() => read(bufferOf(bytes), { ...OPTIONS, type: "buffer" }));
}

/** The XML that Excel 2003 wrote, and that systems still export. */
export function parseXml(text: string): WorkBook {
  return parsing(() => read(text, { ...OPTIONS, type: "string" }));
}

function parsing(parse: () => WorkBook): WorkBook {
  const { error } = console;
  // SheetJS prints its doubts about OpenDocument's number formats, which are not used here.
  console.error = () => {};
  try {
    return parse();
  } catch (cause) {
    throw /password|encryption/i.test(messageOf(cause)) ? encrypted() : cause;
  } finally {
    console.error = error;
  }
}
