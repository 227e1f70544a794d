import type { Range, WordBox } from "../text/document.ts";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The share of their height that neighbours have in common. It is low because OCR fits a box to its letters. */
const SAME_LINE = 0.4;
/** The same for text that runs up or down the page. It is high, or short lines would merge with those below. */
const SAME_UPRIGHT_LINE = 0.85;
/** In heights of a line. A wider gap parts cells or columns. */
const WIDEST_GAP = 2;

/** What to paint to highlight a range of the text: one box for the words of each line. */
export function lineBoxesOf(words: WordBox[], range: Range): Box[] {
  const lines: Box[] = [];
  for (const word of words) {
    if (word[1] <= range.start || range.end <= word[0]) continue;
    const box = coveredPartOf(word, range);
    const line = lines.at(-1);
    if (!line || !(adjoins(line, box, SAME_LINE) || adjoins(turned(line), turned(box), SAME_UPRIGHT_LINE))) {
      lines.push(box);
      continue;
    }
    line.left = Math.min(line.left, box.left);
    line.top = Math.min(line.top, box.top);
    line.right = Math.max(line.right, box.right);
    line.bottom = Math.max(line.bottom, box.bottom);
  }
  return lines;
}

/** Chinese and Japanese have no spaces, so a sentence may begin or end in the middle of a box. */
function coveredPartOf([start, end, left, top, right, bottom]: WordBox, range: Range): Box {
  if (right - left < bottom - top) return { left, top, right, bottom };
  const edgeAt = (position: number) => Math.round(left + ((right - left) * (position - start)) / (end - start));
  return { left: edgeAt(Math.max(start, range.start)), top, right: edgeAt(Math.min(end, range.end)), bottom };
}

function adjoins(a: Box, b: Box, leastShared: number): boolean {
  const height = Math.max(a.bottom - a.top, b.bottom - b.top);
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  const gap = Math.max(a.left, b.left) - Math.min(a.right, b.right);
  return shared > height * leastShared && gap < height * WIDEST_GAP;
}

function turned({ left, top, right, bottom }: Box): Box {
  return { left: top, top: left, right: bottom, bottom: right };
}
