import { boxAround, type Span, sharedWidth } from "./boxes.ts";
import { isScanned, type Line, NARROWEST_GAP } from "./lines.ts";
import { medianOf } from "./lists.ts";

/** An upright strip of white through the lines from `start` up to `end`: a gutter, or a gap in a table. */
export interface Channel extends Span {
  start: number;
  end: number;
}

/** The tallest first. */
export function channelsIn(lines: Line[]): Channel[] {
  const edges = boxAround(lines);
  const narrowest = NARROWEST_GAP * medianOf(lines.map((line) => line.size));
  const gaps = lines.map((line) => gapsIn(line, edges, narrowest));
  // A scan is never quite straight, so its gutter drifts.
  const least = lines.some(isScanned) ? narrowest / 2 : narrowest;
  const closed: Channel[] = [];
  let open: Channel[] = [];
  for (const [at, free] of [...gaps, []].entries()) {
    const next: Channel[] = [];
    for (const gap of free) {
      const through = open.filter((channel) => sharedWidth(channel, gap) >= least);
      for (const { left, right, start } of through.length > 0 ? through : [{ ...gap, start: at }])
        next.push({ left: Math.max(left, gap.left), right: Math.min(right, gap.right), start, end: at + 1 });
    }
    for (const channel of open) {
      const isInside = channel.left > edges.left && channel.right < edges.right;
      if (isInside && !free.some((gap) => sharedWidth(channel, gap) >= least)) closed.push(channel);
    }
    open = next;
  }
  for (const channel of closed)
    while (gaps[channel.start - 1]?.some((gap) => sharedWidth(channel, gap) >= least)) channel.start--;
  return closed.filter(({ start, end }) => end - start > 1).sort((a, b) => b.end - b.start - (a.end - a.start));
}

function gapsIn(line: Line, edges: Span, narrowest: number): Span[] {
  const gaps: Span[] = [];
  let left = edges.left;
  for (const word of line.words) {
    if (word.left - left >= narrowest) gaps.push({ left, right: word.left });
    left = Math.max(left, word.right);
  }
  if (edges.right - left >= narrowest) gaps.push({ left, right: edges.right });
  return gaps;
}
