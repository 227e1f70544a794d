import type { Box, PageWord } from "../../page-words.ts";
import { heightOf, middleOf, widthOf } from "./boxes.ts";
import { between, runsOf } from "./lists.ts";
import { AMOUNT, BULLET, ENDS_IN_HYPHEN, STARTS_IN_LOWER_CASE, STARTS_UNSPACED } from "./writing.ts";

/** Words side by side, from the left. Distances in the layout are in ems, which is to say in multiples of `size`. */
export interface Line extends Box {
  words: PageWord[];
  size: number;
  /** The page's index among those being laid out. */
  page: number;
}

/** Wider than a space in a typewriter font, which is 0.6 em, and narrower than LaTeX's gutter of 1 em or less. */
export const NARROWEST_GAP = 0.7;
const WIDEST_SPACE = 2.5;

/** The longest word gives the line its height, so that a symbol or a raised mark does not. */
export function lineOf(words: PageWord[], page: number): Line {
  const longest = words.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const right = words.reduce((edge, word) => Math.max(edge, word.right), -Infinity);
  const { top, bottom } = longest;
  return { words, left: words[0]?.left ?? 0, top, right, bottom, size: bottom - top, page };
}

/** From the top, each as wide as the words reach. */
export function linesOf(words: PageWord[], page: number): Line[] {
  const rows: PageWord[][] = [];
  let guide: PageWord | undefined;
  for (const word of words.toSorted((a, b) => a.top + a.bottom - b.top - b.bottom)) {
    const height = heightOf(word);
    if (guide && middleOf(word) - middleOf(guide) <= 0.55 * Math.min(height, heightOf(guide))) {
      rows.at(-1)?.push(word);
      if (height > 1.15 * heightOf(guide) && height < 1.7 * heightOf(guide)) guide = word;
    } else {
      rows.push([word]);
      guide = word;
    }
  }
  return rows.map((row) => lineOf(row.sort((a, b) => a.left - b.left).filter(isFirstPrint), page));
}

/** Bold type and shadows are faked by printing a word again, slightly aside. */
function isFirstPrint(word: PageWord, at: number, row: PageWord[]): boolean {
  const previous = row[at - 1];
  return previous?.text !== word.text || word.left - previous.left > Math.min(heightOf(word), widthOf(word)) * 0.4;
}

/** Cuts a line at gaps that are more than spaces, and at the upright rules that cross it. */
export function phrasesOf(line: Line, walls: Box[] = []): Line[] {
  const gaps = between(line.words, (a, b) => (b.left - a.right) / Math.max(heightOf(a), heightOf(b)));
  const isRow = !isScanned(line) && isSpread(line);
  const crossing = walls.filter((wall) => wall.top < middleOf(line) && wall.bottom > middleOf(line));
  const runs = runsOf(line.words, (word, previous, at) => {
    if (crossing.some((wall) => wall.left >= previous.right && wall.right <= word.left)) return true;
    const gap = gaps[at - 1] ?? 0;
    if (AMOUNT.test(previous.text) && AMOUNT.test(word.text)) return true;
    if (gap < 0.3 || (at === 1 && gap < WIDEST_SPACE && BULLET.test(previous.text))) return false;
    // The other lines of a wrapped cell are written before the next cell.
    if (Math.abs((word.order ?? Number.NaN) - (previous.order ?? Number.NaN)) > 1) return true;
    // Cells may be closer than a gutter. A typewriter's space is as wide as its letters.
    const isTypewritten = Math.abs((gap * heightOf(word) * word.text.length) / widthOf(word) - 1) < 0.06;
    if (gap < (isRow && !isTypewritten ? 0.42 : NARROWEST_GAP)) return false;
    // Justified text stretches all the spaces of a line alike.
    const isAlike = (other = 0) => Math.abs(other - gap) < 0.08 * gap;
    const isProse = [previous, word].some(({ text }) => STARTS_IN_LOWER_CASE.test(text));
    const startsAmounts = [word, line.words[at + 1]].every((next) => AMOUNT.test(next?.text ?? ""));
    return gap > WIDEST_SPACE || !isProse || startsAmounts || !(isAlike(gaps[at - 2]) || isAlike(gaps[at]));
  });
  return runs.length === 1 ? [line] : runs.map((words) => lineOf(words, line.page));
}

/** Whether it has a gap that no space could be stretched to. */
export function isSpread({ words, size }: Line): boolean {
  return words.some((word, at) => at > 0 && word.left - (words[at - 1]?.right ?? 0) > WIDEST_SPACE * size);
}

export const firstWordOf = (line: Line): string => line.words[0]?.text ?? "";
export const lastWordOf = (line: Line): string => line.words.at(-1)?.text ?? "";
export const textOf = (line: Line): string => line.words.map((word) => word.text).join(" ");
export const isBold = (line: Line): boolean => line.words.every((word) => word.isBold || !/[\p{L}\d]/u.test(word.text));
export const isScanned = (line: Line): boolean => line.words[0]?.order === undefined;

/** The blank between two lines, in ems. */
export function leadingOf(above: Line, below: Line): number {
  return (below.top - above.bottom) / Math.min(above.size, below.size);
}

export function isSameSize(a: Line, b: Line): boolean {
  return Math.max(a.size, b.size) / Math.min(a.size, b.size) < (isScanned(a) || isScanned(b) ? 1.35 : 1.08);
}

/** Whether the next line's first word would not have fitted before the edge. */
export function isFull(line: Line, next: Line, edge: number): boolean {
  const [word = next] = next.words;
  return line.right + line.size + (STARTS_UNSPACED.test(firstWordOf(next)) ? line.size : widthOf(word)) > edge;
}

/** Whether the wording alone shows that a sentence goes on in the next line. */
export function readsOn(line: Line, next: Line): boolean {
  const last = lastWordOf(line);
  return STARTS_IN_LOWER_CASE.test(firstWordOf(next)) || /[,、，]$/.test(last) || ENDS_IN_HYPHEN.test(last);
}

export function isRuledOff(above: Box, below: Box, rules: Box[]): boolean {
  const [top, bottom] = [middleOf(above), middleOf(below)];
  const [left, right] = [Math.min(above.left, below.left), Math.max(above.right, below.right)];
  // An underline is shorter.
  return rules.some(
    (rule) =>
      rule.top > top &&
      rule.bottom < bottom &&
      Math.min(right, rule.right) - Math.max(left, rule.left) > 0.8 * (right - left),
  );
}
