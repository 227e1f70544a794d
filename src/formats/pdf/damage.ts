import { constants, inflateSync } from "node:zlib";
import type { Pdfium } from "./pdfium.ts";

/** A page that is really blank has next to no content, and a page of text has far less than this. */
const LONGEST_CHECKED = 2 ** 20;
const END = "endstream";

export function isCutShort(bytes: Uint8Array): boolean {
  return !Buffer.from(bytes.subarray(-1024)).includes("%%EOF");
}

/** Whether any stream but a picture's fails to unpack. Only then is it worth looking at every page. */
export function hasBrokenStream(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let from = 0, end = 0; from < file.length && end >= 0; from = end + END.length) {
    end = file.indexOf(END, from);
    if (end >= 0 && isBroken(file.subarray(from, end), false)) return true;
  }
  return false;
}

/** PDFium shows as much of a page's content as it can unpack, and says nothing. A copy reveals the content. */
export function isDamaged(pdfium: Pdfium, document: number, index: number, isBlank: boolean): boolean {
  const copy = copyOfPage(pdfium, document, index);
  const contents = /\/Contents(?:[ []*\d+ 0 R)+/.exec(copy.toString("latin1"))?.[0] ?? "";
  return contents.matchAll(/\d+ 0(?= R)/g).some(([id]) => {
    const start = copy.indexOf(`\n${id} obj`);
    return start >= 0 && isBroken(copy.subarray(start, copy.indexOf(END, start)), isBlank);
  });
}

/** Takes what leads up to the end of a stream. */
function isBroken(object: Buffer, isBlank: boolean): boolean {
  const keyword = object.indexOf("stream");
  const entries = object.toString("latin1", Math.max(0, object.lastIndexOf(" obj", keyword)), keyword);
  if (!/\/Filter[\s[]*\/FlateDecode/.test(entries) || /\/Subtype\s*\/Image/.test(entries)) return false;
  try {
    const packed = object.subarray(object.indexOf("\n", keyword) + 1);
    // A line break before the end is no part of the data.
    const data = packed.subarray(0, packed.findLastIndex((byte) => byte !== 0x0a && byte !== 0x0d) + 1);
    inflateSync(data, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LONGEST_CHECKED });
    return false;
  } catch (error) {
    return isBlank || !(error instanceof RangeError);
  }
}

function copyOfPage(pdfium: Pdfium, document: number, index: number): Buffer {
  const { api } = pdfium;
  const copy = api.FPDF_CreateNewDocument();
  const writer = api.PDFiumExt_OpenFileWriter();
  api.FPDF_ImportPages(copy, document, `${index + 1}`, 0);
  api.PDFiumExt_SaveAsCopy(copy, writer);
  const size = api.PDFiumExt_GetFileWriterSize(writer);
  const address = pdfium.allocate(size);
  api.PDFiumExt_GetFileWriterData(writer, address, size);
  const bytes = Buffer.from(pdfium.memory.subarray(address, address + size));
  pdfium.free(address);
  api.PDFiumExt_CloseFileWriter(writer);
  api.FPDF_CloseDocument(copy);
  return bytes;
}
