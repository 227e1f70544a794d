import type { Box } from "../page-words.ts";
import type { Pdfium } from "./pdfium.ts";

/** Edges are whole numbers of this many to the point, which take a third of the memory of fractions. */
export const UNITS_PER_POINT = 50;

export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

/** An open page as a viewer shows it: cropped, rotated, and measured from the top left. */
export interface PageView {
  pdfium: Pdfium;
  handle: number;
  width: number;
  height: number;
  /** From the page's own coordinates. */
  matrix: Matrix;
}

export function viewOf(pdfium: Pdfium, handle: number): PageView {
  const { api, out } = pdfium;
  api.FPDF_GetPageBoundingBox(handle, out);
  const [left = 0, top = 0, right = 0, bottom = 0] = [0, 1, 2, 3].map((at) => pdfium.float(at) * UNITS_PER_POINT);
  const unit = UNITS_PER_POINT;
  const byRotation: Matrix[] = [
    [unit, 0, 0, -unit, -left, top],
    [0, unit, unit, 0, -bottom, -left],
    [-unit, 0, 0, unit, right, -bottom],
    [0, -unit, -unit, 0, top, right],
  ];
  const matrix = byRotation[api.FPDFPage_GetRotation(handle)] ?? [unit, 0, 0, -unit, -left, top];
  const [width, height] = [api.FPDF_GetPageWidthF(handle) * unit, api.FPDF_GetPageHeightF(handle) * unit];
  return { pdfium, handle, width, height, matrix };
}

/** The matrix that PDFium has just written, followed by `outer`. */
export function writtenMatrix(pdfium: Pdfium, [a, b, c, d, e, f]: Matrix): Matrix {
  const at = (index: number) => pdfium.float(index);
  const [x, y] = [(row: number) => at(row) * a + at(row + 1) * c, (row: number) => at(row) * b + at(row + 1) * d];
  return [x(0), y(0), x(2), y(2), x(4) + e, y(4) + f];
}

/** The box around two opposite corners. */
export function boxOf(
  { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f }: Matrix,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
): Box {
  const left = a * x0 + c * y0 + e;
  const right = a * x1 + c * y1 + e;
  const top = b * x0 + d * y0 + f;
  const bottom = b * x1 + d * y1 + f;
  return {
    left: Math.round(Math.min(left, right)),
    top: Math.round(Math.min(top, bottom)),
    right: Math.round(Math.max(left, right)),
    bottom: Math.round(Math.max(top, bottom)),
  };
}

/** The rectangle that PDFium has just written. */
export function writtenBox(pdfium: Pdfium, matrix: Matrix): Box {
  return boxOf(matrix, pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3));
}
