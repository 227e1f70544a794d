import { constants, inflateSync } from "node:zlib";
import type { Pdfium } from "./pdfium.ts";

/** The content of a page that is really blank is next to nothing. */
const LONGEST_BLANK_CONTENT = 2 ** 20;

export function isCutShort(bytes: Uint8Array): boolean {
  return !Buffer.from(bytes.subarray(-1024)).includes("%%EOF");
}

/** PDFium shows a page whose content it cannot unpack as a blank one, and says nothing. A copy reveals the content. */
export function isBlankByDamage(pdfium: Pdfium, document: number, page: number, index: number): boolean {
  if (pdfium.api.FPDFPage_CountObjects(page) > 0) return false;
  const copy = copyOfPage(pdfium, document, index);
  const number = /\/Contents[ []*(\d+) 0 R/.exec(copy.toString("latin1"))?.[1];
  const start = copy.indexOf(`\n${number} 0 obj`);
  const data = copy.indexOf("stream\r\n", start) + "stream\r\n".length;
  if (start < 0 || !/\/Filter ?\/FlateDecode/.test(copy.toString("latin1", start, data))) return false;
  try {
    const packed = copy.subarray(data, copy.indexOf("\r\nendstream", data - 2));
    inflateSync(packed, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LONGEST_BLANK_CONTENT });
    return false;
  } catch {
    return true;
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
