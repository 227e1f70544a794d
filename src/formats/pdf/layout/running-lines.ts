import type { Box } from "../../page-words.ts";
import { heightOf } from "./boxes.ts";
import { isScanned, type Line, leadingOf, phrasesOf, textOf } from "./lines.ts";
import { between } from "./lists.ts";

/** As shares of the page's height. LaTeX sets its page number almost a fifth of the way up. */
const MARGIN = 0.15;
const PAGE_NUMBER_MARGIN = 0.25;
const MOST_LINES = 4;
/** Reaches the next two pages of the same side, odd or even. */
const NEIGHBOURS = [-4, -3, -2, -1, 1, 2, 3, 4];
const PAGE_NUMBER =
  /^[-–—[( ]*((page|p\.|seite|página|pagina) ?)?(#|[ivx]{1,6})( ?(\/|of|von|de|sur|di) ?#)?[-–—\]) ]*$/;

export interface LinedPage {
  lines: Line[];
  edges: Box;
}

interface Candidate {
  line: Line;
  /** From the nearer edge, and negative from the bottom. */
  offset: number;
  /** The text with `#` for each number. */
  pattern: string;
  numbers: number[];
  /** Whether a blank or its type sets it apart from a body. */
  isApart: boolean;
}

/** Headers, footers and page numbers: lines apart from the body that nearby pages have in the same place. */
export function findRunningLines(pages: LinedPage[], bodySize: number): Set<Line> {
  const blocks = pages.map((page) => [marginOf(page, false), marginOf(page, true)]);
  const candidates = blocks.map((page) => page.flat());
  const running = new Set<Line>();
  candidates.forEach((own, page) => {
    for (const candidate of own) {
      const repeats = NEIGHBOURS.filter((step) =>
        candidates[page + step]?.some((other) => other.isApart && isRepeat(candidate, other, step)),
      );
      const isNumber = PAGE_NUMBER.test(candidate.pattern);
      // A title in large type is said once, and kept whole if it is numbered.
      const isTitle = !isNumber && candidate.line.size > 1.25 * bodySize;
      if (isTitle && (candidate.numbers.length > 0 || repeats.every((step) => step > 0))) continue;
      // OCR may misread the number, but then the word shows what it is.
      const fits = candidate.numbers[0] === page + 1 || candidate.pattern.startsWith("page");
      const isOwnNumber = isNumber && candidate.isApart && pages.length > 1 && fits;
      if (repeats.length > 0 || isOwnNumber) running.add(candidate.line);
    }
  });
  for (const block of blocks.flat()) {
    // What repeats further in than a line that does not is part of the body.
    const body = block.findIndex(({ line }) => !running.has(line));
    for (const { line, pattern } of body < 0 ? [] : block.slice(body))
      if (!PAGE_NUMBER.test(pattern)) running.delete(line);
  }
  return running;
}

/** The lines in the top or bottom margin, from the edge inward. */
function marginOf({ lines, edges }: LinedPage, isFoot: boolean): Candidate[] {
  const inward = isFoot ? lines.slice(-MOST_LINES - 2).reverse() : lines.slice(0, MOST_LINES + 2);
  const blanks = between(inward, (outer, inner) => (isFoot ? leadingOf(inner, outer) : leadingOf(outer, inner)));
  const candidates: Candidate[] = [];
  let apart = 0;
  for (const [at, line] of inward.slice(0, MOST_LINES).entries()) {
    const text = textOf(line).toLowerCase();
    const pattern = text.replace(/\d+/g, "#");
    const isNumber = PAGE_NUMBER.test(pattern);
    const depth = isFoot ? edges.bottom - line.top : line.bottom - edges.top;
    if (depth > heightOf(edges) * (isNumber ? PAGE_NUMBER_MARGIN : MARGIN)) break;
    const inner = inward[at + 1];
    const [blank = Infinity, nextBlank = 0] = blanks.slice(at);
    if (!isNumber && inner && isTableRow(line, inner, blank, nextBlank)) break;
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    candidates.push({ line, offset: isFoot ? -depth : depth, pattern, numbers, isApart: false });
    const isOutermost = depth < heightOf(edges) * 0.07;
    // Past the first blank, a line must stand out from the body's own spacing.
    const isWide = blank > 0.7 && (isNumber || isOutermost || blank > (apart ? 1.5 : 1.1) * nextBlank);
    if (inner && (isWide || (isOutermost && line.size < 0.9 * inner.size))) apart = at + 1;
  }
  return candidates.map((candidate, at) => ({ ...candidate, isApart: at < apart }));
}

function isTableRow(line: Line, inner: Line, blank: number, nextBlank: number): boolean {
  const isClose = blank < Math.min(2.5, 0.5 + 1.5 * nextBlank) && line.size > 0.85 * inner.size;
  return isClose && [line, inner].every((row) => phrasesOf(row).length > 1);
}

function isRepeat(own: Candidate, other: Candidate, step: number): boolean {
  if (Math.abs(own.offset - other.offset) > own.line.size * (isScanned(own.line) ? 2 : 0.5)) return false;
  const counts = (number: number | undefined, next: number | undefined) => next === (number ?? Number.NaN) + step;
  if (own.pattern === other.pattern)
    return own.numbers.every((number, at) => number === other.numbers[at] || counts(number, other.numbers[at]));
  if (PAGE_NUMBER.test(own.pattern) && PAGE_NUMBER.test(other.pattern) && own.numbers.length === 0) return true;
  // A header that names the section changes, but for the page number that stands apart at one end.
  return counts(folioOf(own.line), folioOf(other.line));
}

function folioOf(line: Line): number | undefined {
  const phrases = phrasesOf(line);
  if (phrases.length > 3 || (phrases.length === 1 && line.words.length > 1)) return undefined;
  const folio = [phrases.at(-1), phrases[0]]
    .map((phrase) => (phrase ? textOf(phrase).toLowerCase() : ""))
    .find((text) => PAGE_NUMBER.test(text.replace(/\d+/g, "#")));
  return Number(folio?.match(/\d+/)?.[0]);
}
