import type { Box } from "../page-words.ts";
import { boxAround, heightOf, widthOf } from "./layout/boxes.ts";
import { boxOf, type Matrix, type PageView, UNITS_PER_POINT, writtenBox, writtenMatrix } from "./page-view.ts";

const OBJECT = { path: 2, image: 3, form: 5 };
const SEGMENT = { line: 0, curve: 1, move: 2 };
const THICKEST_RULE = 3 * UNITS_PER_POINT;
/** A page with more is a drawing, whose lines are not looked at further. */
const MOST_SEGMENTS = 40_000;

/** What a page shows besides text. */
export interface Drawings {
  rules: Box[];
  /** The share of the page that pictures cover, each counted. */
  pictured: number;
  /** The most pixels that a picture has to a square unit. */
  density: number;
  /** Filled curves, of which letters drawn as outlines have many. */
  curves: number;
}

export function readDrawings({ pdfium, handle, matrix, width, height }: PageView): Drawings {
  const { api, out } = pdfium;
  const drawings: Drawings = { rules: [], pictured: 0, density: 0, curves: 0 };
  let segments = 0;

  function addRule(box: Box): void {
    const sides = [widthOf(box), heightOf(box)];
    if (Math.min(...sides) <= THICKEST_RULE && Math.max(...sides) > THICKEST_RULE) drawings.rules.push(box);
  }

  function readPath(path: number, toView: Matrix): void {
    api.FPDFPath_GetDrawMode(path, out, out + 4);
    const [isFilled, isStroked] = [pdfium.integer(0) !== 0, pdfium.integer(1) !== 0];
    const shapes: Box[][] = [];
    for (let at = 0, count = api.FPDFPath_CountSegments(path); at < count && segments++ < MOST_SEGMENTS; at++) {
      const segment = api.FPDFPath_GetPathSegment(path, at);
      const type = api.FPDFPathSegment_GetType(segment);
      api.FPDFPathSegment_GetPoint(segment, out, out + 4);
      const point = boxOf(toView, pdfium.float(0), pdfium.float(1), pdfium.float(0), pdfium.float(1));
      const last = shapes.at(-1)?.at(-1);
      if (type === SEGMENT.curve && isFilled) drawings.curves++;
      if (type === SEGMENT.line && isStroked && last) addRule(boxAround([last, point]));
      if (type === SEGMENT.move) shapes.push([]);
      shapes.at(-1)?.push(point);
    }
    if (isFilled && !isStroked) for (const points of shapes) if (points.length <= 6) addRule(boxAround(points));
  }

  function read(object: number, outer: Matrix): void {
    const type = api.FPDFPageObj_GetType(object);
    if (type === OBJECT.image) {
      api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
      const box = writtenBox(pdfium, outer);
      const area = widthOf(box) * heightOf(box);
      drawings.pictured += area / (width * height);
      api.FPDFImageObj_GetImagePixelSize(object, out, out + 4);
      drawings.density = Math.max(drawings.density, (pdfium.integer(0) * pdfium.integer(1)) / (area || 1));
    }
    if (type !== OBJECT.path && type !== OBJECT.form) return;
    api.FPDFPageObj_GetMatrix(object, out);
    const toView = writtenMatrix(pdfium, outer);
    if (type === OBJECT.path) readPath(object, toView);
    else
      for (let at = 0, count = api.FPDFFormObj_CountObjects(object); at < count; at++)
        read(api.FPDFFormObj_GetObject(object, at), toView);
  }

  for (let at = 0, count = api.FPDFPage_CountObjects(handle); at < count; at++)
    read(api.FPDFPage_GetObject(handle, at), matrix);
  return drawings;
}
