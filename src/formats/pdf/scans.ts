import type { Box, GreyImage, PageWord } from "../page-words.ts";
import type { Drawings } from "./drawings.ts";
import { holds } from "./layout/boxes.ts";
import { type PageView, UNITS_PER_POINT } from "./page-view.ts";

const DOTS_PER_INCH = 300;
/** An A3 page at 250 dpi. */
const MOST_PIXELS = 12_000_000;
/** A stamp or a title on a scan has no more, apart from those in the margins. */
const MOST_STAMPED_WORDS = 20;
const GREY_BITMAP = 1;
const WHITE = 0xffffffff;

/** Whether the page shows text that its text layer may lack. */
export function looksScanned({ height }: PageView, words: PageWord[], { pictured, curves }: Drawings): boolean {
  if (words.length === 0) return pictured > 0 || curves > 30;
  if (pictured < 0.3 && curves < 3000) return false;
  const inner = words.filter((word) => word.bottom > 0.1 * height && word.top < 0.9 * height);
  // A run of Chinese counts by its length.
  return inner.reduce((sum, { text }) => sum + Math.ceil(text.length / 10), 0) <= MOST_STAMPED_WORDS;
}

/**
 * The pixels to a unit that are worth rendering. A coarse scan is best left at its own, since PDFium blurs what it
 * enlarges, and decimal points go first.
 */
export function sharpnessOf({ pictured, density, curves }: Drawings): number {
  return pictured > 0.9 && curves === 0 && density > 0 ? Math.sqrt(density) : Infinity;
}

/** The words that OCR finds on the page, but for those that are known. */
export async function scanWords(
  view: PageView,
  known: PageWord[],
  sharpest: number,
  leaveOut: (reason: string) => void,
): Promise<PageWord[]> {
  const image = render(view, sharpest);
  if (isBlank(image)) return [];
  const { recognize } = await import("../ocr/recognize.ts");
  const scale = (edge: number) => Math.round((edge * view.width) / image.width);
  const scaled = ({ left, top, right, bottom }: Box) => ({
    left: scale(left),
    top: scale(top),
    right: scale(right),
    bottom: scale(bottom),
  });
  return (await recognize(image, leaveOut))
    .map((word) => ({ ...word, ...scaled(word), asScanned: scaled(word.asScanned ?? word) }))
    .filter(({ asScanned }) => !known.some((other) => holds(other, asScanned) || holds(asScanned, other)));
}

export function render({ pdfium, handle, ...page }: PageView, sharpest = Infinity): GreyImage {
  const { api } = pdfium;
  const scale = Math.min(
    sharpest,
    DOTS_PER_INCH / 72 / UNITS_PER_POINT,
    Math.sqrt(MOST_PIXELS / (page.width * page.height)),
  );
  const [width, height] = [Math.round(page.width * scale) || 1, Math.round(page.height * scale) || 1];
  const address = pdfium.allocate(width * height);
  const bitmap = api.FPDFBitmap_CreateEx(width, height, GREY_BITMAP, address, width);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, handle, 0, 0, width, height, 0, 0);
  const pixels = pdfium.memory.slice(address, address + width * height);
  api.FPDFBitmap_Destroy(bitmap);
  pdfium.free(address);
  return { width, height, pixels };
}

/** Paper has a tint and some dust, but hardly a sharp edge. One short word has a few hundred. */
function isBlank({ pixels }: GreyImage): boolean {
  let edges = 0;
  for (let at = 3; at < pixels.length && edges < 200; at++)
    if (Math.abs((pixels[at] ?? 0) - (pixels[at - 3] ?? 0)) > 40) edges++;
  return edges < 200;
}
