import { Problem } from "../../errors.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS, overLimit } from "../limits.ts";
import { type Content, type DocumentReader, encrypted, type OpenFile } from "../reader.ts";
import { hasBrokenStream, isCutShort } from "./damage.ts";
import { layOutPages } from "./layout/lay-out-pages.ts";
import { runsOf } from "./layout/lists.ts";
import { readOutline, statedDate, statedTitle } from "./metadata.ts";
import { type Pdfium, withPdfium } from "./pdfium.ts";
import { type ReadPage, readPage } from "./read-page.ts";

const LOAD_ERROR = { password: 4, security: 5 };
const CUT_SHORT = "the file is cut short; download or save it again";

export const readPdf: DocumentReader = (file) =>
  withPdfium(async (pdfium) => {
    const { api } = pdfium;
    const address = pdfium.allocate(file.bytes.length);
    pdfium.memory.set(file.bytes, address);
    const document = api.FPDF_LoadMemDocument(address, file.bytes.length, "");
    try {
      if (!document) throw whyUnopened(api.FPDF_GetLastError(), file.bytes);
      return await readDocument(pdfium, document, file);
    } finally {
      api.FPDF_CloseDocument(document);
      pdfium.free(address);
    }
  });

async function readDocument(pdfium: Pdfium, document: number, file: OpenFile): Promise<Content> {
  const count = pdfium.api.FPDF_GetPageCount(document);
  if (count > LIMITS.pages) throw overLimit("its number of pages is", LIMITS.pages);
  const pages = await readPages(pdfium, document, count, file);
  const builder = new DocumentBuilder();
  builder.keepOriginal({ bytes: file.bytes, pages: layOutPages(builder, pages, file.advance) });
  const read = builder.finish(statedTitle(pdfium, document), file.fallbackTitle);
  const problem = pages.find((page) => page.problem)?.problem;
  if (problem && read.blocks.length === 0) throw problem;
  for (const run of runsOf(pages, (page, previous) => page.problem?.message !== previous.problem?.message)) {
    const [first, last] = [run[0], run.at(-1)];
    const part = first === last ? `page ${first?.number}` : `pages ${first?.number} to ${last?.number}`;
    if (first?.problem) file.leaveOut(part, first.problem.message);
  }
  return { document: read, date: statedDate(pdfium, document) };
}

async function readPages(pdfium: Pdfium, document: number, count: number, file: OpenFile): Promise<ReadPage[]> {
  const { api } = pdfium;
  const outline = readOutline(pdfium, document);
  // The streams of an encrypted file cannot be checked as they stand.
  const isSuspect = api.FPDF_GetSecurityHandlerRevision(document) < 0 && hasBrokenStream(file.bytes);
  const formInfo = api.PDFiumExt_OpenFormFillInfo();
  const form = api.PDFiumExt_InitFormFillEnvironment(document, formInfo);
  const pages: ReadPage[] = [];
  try {
    for (let index = 0; index < count; index++) {
      const page = await readPage(pdfium, document, form, index, isSuspect);
      // Its content may have been in the part that is missing.
      if (page.words.length === 0 && isCutShort(file.bytes)) page.problem = new Problem("invalid", CUT_SHORT);
      pages.push({ ...page, number: index + 1, bookmarks: outline.get(index) });
      file.advance();
    }
    return pages;
  } finally {
    api.PDFiumExt_ExitFormFillEnvironment(form);
    api.PDFiumExt_CloseFormFillInfo(formInfo);
  }
}

function whyUnopened(error: number, bytes: Uint8Array): Error {
  if (error === LOAD_ERROR.password || error === LOAD_ERROR.security) return encrypted();
  if (!Buffer.from(bytes.subarray(0, 1024)).includes("%PDF")) return new Error("it does not start as one");
  return new Error(isCutShort(bytes) ? CUT_SHORT : "its pages cannot be found");
}
