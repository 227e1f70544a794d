import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS, overLimit } from "../limits.ts";
import type { PageWord } from "../page-words.ts";
import { type DocumentReader, encrypted } from "../reader.ts";
import { layOutPages, type WordPage } from "./layout/lay-out-pages.ts";
import { loadPdfium, type Pdfium } from "./pdfium.ts";

export const readPdf: DocumentReader = async (file) => {
  const pdfium = await loadPdfium();
  const { api } = pdfium;
  const address = pdfium.allocate(file.bytes.length);
  pdfium.memory.set(file.bytes, address);
  const document = api.FPDF_LoadMemDocument(address, file.bytes.length, "");
  try {
    if (!document) throw api.FPDF_GetLastError() === 4 ? encrypted() : new Error("its structure cannot be read");
    const count = api.FPDF_GetPageCount(document);
    if (count > LIMITS.pages) throw overLimit("its length is", `${LIMITS.pages} pages`);
    const pages = Array.from({ length: count }, (_, index) => {
      file.advance();
      return readPage(pdfium, document, index);
    });
    const builder = new DocumentBuilder();
    builder.keepOriginal({ bytes: file.bytes, pages: layOutPages(builder, pages) });
    return { document: builder.finish(undefined, file.fallbackTitle) };
  } finally {
    api.FPDF_CloseDocument(document);
    pdfium.free(address);
  }
};

function readPage(pdfium: Pdfium, document: number, index: number): WordPage {
  const { api, out } = pdfium;
  const page = api.FPDF_LoadPage(document, index);
  const layer = api.FPDFText_LoadPage(page);
  const [width, height] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const words: PageWord[] = [];
  let word: PageWord | undefined;
  for (let at = 0; at < api.FPDFText_CountChars(layer); at++) {
    const text = String.fromCodePoint(api.FPDFText_GetUnicode(layer, at));
    api.FPDFText_GetLooseCharBox(layer, at, out);
    if (text <= " ") word = undefined;
    else if (word) Object.assign(word, { text: word.text + text, right: pdfium.float(2) });
    else {
      const [top, bottom] = [height - pdfium.float(1), height - pdfium.float(3)];
      word = { text, left: pdfium.float(0), top, right: pdfium.float(2), bottom };
      words.push(word);
    }
  }
  api.FPDFText_ClosePage(layer);
  api.FPDF_ClosePage(page);
  return { number: index + 1, width, height, words };
}
