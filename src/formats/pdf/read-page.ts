import { Problem } from "../../errors.ts";
import { readAnnotations } from "./annotations.ts";
import { isDamaged } from "./damage.ts";
import { readDrawings } from "./drawings.ts";
import { readTextLayer } from "./glyphs.ts";
import { wordsOf } from "./layer-words.ts";
import type { WordPage } from "./layout/lay-out-pages.ts";
import { viewOf } from "./page-view.ts";
import type { Pdfium } from "./pdfium.ts";
import { looksScanned, scanWords, sharpnessOf } from "./scans.ts";

export interface ReadPage extends WordPage {
  /** Why some or all of its text is missing. */
  problem?: Problem;
}

export async function readPage(
  pdfium: Pdfium,
  document: number,
  form: number,
  index: number,
  isSuspect: boolean,
): Promise<ReadPage> {
  const handle = pdfium.api.FPDF_LoadPage(document, index);
  try {
    const isBlank = !handle || pdfium.api.FPDFPage_CountObjects(handle) === 0;
    const isBroken = !handle || ((isBlank || isSuspect) && isDamaged(pdfium, document, index, isBlank));
    if (isBroken && isBlank)
      return { width: 1, height: 1, words: [], problem: new Problem("invalid", "it is damaged") };
    const view = viewOf(pdfium, handle);
    const { glyphs, unmapped } = readTextLayer(view);
    const drawings = readDrawings(view);
    const isGarbled = unmapped > 0.5 * glyphs.length && !readsAsText(glyphs.map(({ text }) => text).join(""));
    const printed = isGarbled ? [] : wordsOf(glyphs);
    const { typed, notes } = readAnnotations(view, form, printed);
    const page: ReadPage = {
      width: view.width,
      height: view.height,
      words: printed.concat(typed),
      rules: drawings.rules,
      notes,
      problem: isBroken ? new Problem("invalid", "it is damaged, so some of its text may be missing") : undefined,
    };
    if (!isGarbled && !looksScanned(view, printed, drawings)) return page;
    try {
      let { problem } = page;
      const scanned = await scanWords(view, printed, isGarbled ? Infinity : sharpnessOf(drawings), (reason) => {
        problem = new Problem("invalid", reason);
      });
      if (isGarbled && scanned.length === 0)
        throw new Problem("invalid", "its fonts do not say which characters they show, and OCR found none");
      return { ...page, words: page.words.concat(scanned), problem };
    } catch (problem) {
      if (problem instanceof Problem) return { ...page, problem };
      throw problem;
    }
  } finally {
    pdfium.api.FPDF_ClosePage(handle);
  }
}

/** For an unmapped glyph PDFium gives its code, which is right where the font is in ASCII order, as TeX's are. */
function readsAsText(text: string): boolean {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(/[a-z]/g) > 0.6 * text.length && count(/[aeiou]/g) > 0.3 * count(/[a-z]/g);
}
