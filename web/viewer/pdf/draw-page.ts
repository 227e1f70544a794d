import { type PDFPageProxy, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import "./text-layer.css";

/** Safari draws nothing on a larger canvas. */
const MOST_PIXELS = 2 ** 24;

/** The page as a picture with this many pixels across, or as many as a canvas can have. */
export async function drawPage(page: PDFPageProxy, pixelsAcross: number, signal: AbortSignal): Promise<HTMLElement> {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(pixelsAcross / width, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * scale);
  canvas.height = Math.floor(height * scale);
  canvas.className = "size-full";
  const drawing = page.render({ canvas, viewport: page.getViewport({ scale }) });
  signal.addEventListener("abort", () => drawing.cancel());
  await drawing.promise;
  return canvas;
}

/** The page's words, invisible, for selecting, the browser's Find and screen readers. */
export async function layTextOn(container: HTMLElement, page: PDFPageProxy, signal: AbortSignal): Promise<void> {
  const viewport = page.getViewport({ scale: 1 });
  container.replaceChildren();
  const layer = new TextLayer({ textContentSource: page.streamTextContent(), container, viewport });
  signal.addEventListener("abort", () => layer.cancel());
  await layer.render();
}
