import { type PageView, writtenBox, writtenMatrix } from "./page-view.ts";

/** What the glyphs of one text object share. */
export interface Run {
  size: number;
  isBold: boolean;
  /** Clockwise, in whole degrees, with its cosine and sine. */
  angle: number;
  cos: number;
  sin: number;
  /** Measured across the direction of writing. */
  baseline: number;
}

export interface Glyph {
  text: string;
  run: Run;
  /** Measured along the direction of writing. */
  from: number;
  to: number;
  /** Measured down the page. */
  middle: number;
  /** The space before it: one that the file has, or one that PDFium infers from a gap. */
  space: "none" | "written" | "inferred";
}

export interface TextLayer {
  glyphs: Glyph[];
  /** Glyphs whose font does not say which characters they are. */
  unmapped: number;
}

/** What PDFium puts for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** Where TeX's two encodings have them. Its bitmap fonts map no glyph, but are otherwise in ASCII order. */
const TEX_LIGATURES = new Map(
  [11, 27].flatMap((first) => ["ff", "fi", "fl", "ffi", "ffl"].map((text, at) => [first + at, text])),
);
const FILL_AND_STROKE = 2;
const BOLD_FONT = /bold|black|heavy|demi|-medi(ital)?$|^(.{6}\+)?(cm|sf|ec)\w*bx|cmb\d/i;
/** A scan's hidden text follows its skew. */
const WIDEST_SKEW = 10;

export function readTextLayer(view: PageView): TextLayer {
  const { pdfium, handle, matrix, width, height } = view;
  const { api, out } = pdfium;
  const layer = api.FPDFText_LoadPage(handle);
  const codeAt = pdfium.direct("FPDFText_GetUnicode");
  const isGenerated = pdfium.direct("FPDFText_IsGenerated");
  const hasMapError = pdfium.direct("FPDFText_HasUnicodeMapError");
  const objectAt = pdfium.direct("FPDFText_GetTextObject");
  const writeBox = pdfium.direct("FPDFText_GetLooseCharBox");
  const writeMatrix = pdfium.direct("FPDFText_GetMatrix");
  const writeOrigin = pdfium.direct("FPDFText_GetCharOrigin");
  const boldFonts = new Map<number, boolean>();
  const glyphs: Glyph[] = [];
  let unmapped = 0;
  let space: Glyph["space"] = "none";
  let lastObject = 0;
  let run: Run | undefined;

  function runAt(at: number, object: number): Run {
    const font = api.FPDFTextObj_GetFont(object);
    if (!boldFonts.has(font)) {
      const name = pdfium.text((address, size) => api.FPDFFont_GetBaseFontName(font, address, size), "latin1");
      boldFonts.set(font, BOLD_FONT.test(name));
    }
    const fontSize = api.FPDFText_GetFontSize(layer, at);
    writeMatrix(layer, at, out);
    const [a, b, c, d] = writtenMatrix(pdfium, matrix);
    const exact = (Math.atan2(b * fontSize, a * fontSize) * 180) / Math.PI + 360;
    const square = Math.round(exact / 90) * 90;
    const angle = Math.round(Math.abs(exact - square) < WIDEST_SKEW ? square : exact) % 360;
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    writeOrigin(layer, at, out, out + 8);
    const x = matrix[0] * pdfium.double(0) + matrix[2] * pdfium.double(1) + matrix[4];
    const y = matrix[1] * pdfium.double(0) + matrix[3] * pdfium.double(1) + matrix[5];
    const isBold = boldFonts.get(font) || api.FPDFTextObj_GetTextRenderMode(object) === FILL_AND_STROKE;
    const size = Math.abs((fontSize * (a * d - b * c)) / Math.hypot(a, b));
    return { size, isBold, angle, cos, sin, baseline: y * cos - x * sin };
  }

  for (let at = 0, count = api.FPDFText_CountChars(layer); at < count; at++) {
    const code = codeAt(layer, at);
    if (code === 0x20 || code === 0xa0 || code === 0x09 || (code >= 0x2000 && code <= 0x200a) || code === 0x3000) {
      if (space !== "written") space = isGenerated(layer, at) ? "inferred" : "written";
      continue;
    }
    const isUnmapped = hasMapError(layer, at) === 1;
    if (!isUnmapped && (code === 0x0a || code === 0x0d)) continue;
    const object = objectAt(layer, at);
    if (!run || object !== lastObject) run = runAt(at, object);
    lastObject = object;
    writeBox(layer, at, out);
    const { left, top, right, bottom } = writtenBox(pdfium, matrix);
    if (right < 0 || left > width || bottom < 0 || top > height) continue;
    const text = (isUnmapped && TEX_LIGATURES.get(code)) || characterOf(code, right > left);
    if (isUnmapped || code === 0xfffd || (code >= 0xe000 && code < 0xf000) || (code < 0x20 && !text)) unmapped++;
    const isLevel = Math.abs(run.cos) > Math.abs(run.sin);
    const extent = isLevel ? right - left : bottom - top;
    const depth = isLevel ? bottom - top : right - left;
    // A Type 3 font may have any scale of its own.
    if (!(depth < 4 * run.size && depth + extent > run.size / 8) && depth > 0) run.size = 1.3 * Math.max(depth, extent);
    const centre = ((left + right) * run.cos + (top + bottom) * run.sin) / 2;
    if (text)
      glyphs.push({ text, run, from: centre - extent / 2, to: centre + extent / 2, middle: (top + bottom) / 2, space });
    if (text) space = "none";
  }
  api.FPDFText_ClosePage(layer);
  return { glyphs, unmapped };
}

function characterOf(code: number, hasWidth: boolean): string {
  if (code > 0x20 && code < 0x7f) return String.fromCharCode(code);
  if (code === LINE_END_HYPHEN) return "-";
  if (code === 0xad) return hasWidth ? "-" : "";
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : "";
  if (/[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\ufeff\ufffe\uffff]/u.test(character)) return "";
  // Ligatures, the shapes of Arabic letters, and radicals that stand in for the ideographs they look like.
  return /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/.test(character) ? character.normalize("NFKC").trim() : character;
}
