import type { Anchor, Range } from "../backend/shapes.ts";

/** The last anchor at or before a position. */
export function anchorAt(anchors: Anchor[], position: number): Anchor | undefined {
  let [low, high] = [0, anchors.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((anchors[middle]?.start ?? 0) <= position) low = middle + 1;
    else high = middle;
  }
  return anchors[low - 1];
}

export interface Divider {
  start: number;
  label: string;
}

/** Where each page or slide begins. */
export function dividersOf(anchors: Anchor[]): Divider[] {
  return anchors.flatMap(({ start, attachment, page, slide }, at) => {
    const previous = anchors[at - 1];
    const isSame = previous && previous.attachment === attachment && previous.page === page && previous.slide === slide;
    const label = page ? `Page ${page}` : slide && `Slide ${slide}`;
    return label && !isSame ? { start, label } : [];
  });
}

/** The lines of a listing, each with its number in the file. Blank lines have no anchor, so they are counted. */
export function numberedLinesOf(text: string, anchors: Anchor[], listing: Range): (Range & { number: number })[] {
  let [start, number] = [listing.start, 0];
  const lines = text.slice(listing.start, listing.end).replace(/\n$/, "").split("\n");
  return lines.map(({ length }) => {
    const line = { start, end: start + length };
    number = Math.max(number + 1, anchorAt(anchors, Math.max(start, line.end - 1))?.line ?? 0);
    start = line.end + 1;
    return { ...line, number };
  });
}
