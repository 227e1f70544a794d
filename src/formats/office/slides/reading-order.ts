export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Placed<Shape> extends Box {
  shape: Shape;
}

/** Boxes are drawn larger than their text, so neighbours often overlap by about this share. */
const OVERLAP = 0.05;
/** A gap nearly as wide as the widest is cut with it. */
const LIKE_GAP = 0.7;
const DEEPEST_CUT = 20;

/** Cuts a slide along its widest empty strips, again and again, so that what stands together is read together. */
export function inReadingOrder<Shape>(boxes: Placed<Shape>[], depth = 0): Shape[] {
  const rows = gapsAlong(boxes, "top", "height");
  const columns = gapsAlong(boxes, "left", "width");
  const { sorted, gaps, widest } = columns.widest > rows.widest ? columns : rows;
  if (widest === -Infinity || depth > DEEPEST_CUT) return rows.sorted.map(({ shape }) => shape);
  const least = widest - Math.abs(widest) * (1 - LIKE_GAP);
  const starts = gaps.flatMap((gap, at) => (at === 0 || gap >= least ? [at] : []));
  return starts.flatMap((start, at) => inReadingOrder(sorted.slice(start, starts[at + 1]), depth + 1));
}

/** The gap before each box, or -Infinity where no strip runs between it and all those before. */
function gapsAlong<Shape>(boxes: Placed<Shape>[], edge: "left" | "top", size: "width" | "height") {
  const sorted = boxes.toSorted((a, b) => a[edge] - b[edge] || a.left - b.left);
  let end = -Infinity;
  let innerEnd = -Infinity;
  const gaps = sorted.map((box, at) => {
    const slack = box[size] * OVERLAP;
    const gap = at > 0 && box[edge] + slack > innerEnd ? box[edge] - end : -Infinity;
    end = Math.max(end, box[edge] + box[size]);
    innerEnd = Math.max(innerEnd, box[edge] + box[size] - slack);
    return gap;
  });
  return { sorted, gaps, widest: gaps.reduce((a, b) => Math.max(a, b), -Infinity) };
}
