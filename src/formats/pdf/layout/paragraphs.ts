import { boxAround, centreOf, type Span, widthOf } from "./boxes.ts";
import {
  firstWordOf,
  isBold,
  isFull,
  isSameSize,
  isSpread,
  type Line,
  lastWordOf,
  leadingOf,
  readsOn,
} from "./lines.ts";
import { between, medianOf, runsOf, shareOf } from "./lists.ts";
import type { Paragraph } from "./parts.ts";
import { BULLET, COUNTER, ENDS_SENTENCE, SECTION_NUMBER, STARTS_UNSPACED } from "./writing.ts";

/** That of double spacing. */
const WIDEST_LEADING = 1.6;
/** Narrower lines are not taken to be wrapped for their length alone. */
const NARROWEST_COLUMN = 11;

/** Joins the lines of one column. */
export function paragraphsOf(lines: Line[], column: Span): Paragraph[] {
  const wrapped = between(lines, (a, b) => (readsOn(a, b) && isSameSize(a, b) ? [leadingOf(a, b)] : [])).flat();
  const usual = wrapped.length > 0 ? medianOf(wrapped) : medianOf(between(lines, leadingOf));
  const widest = Math.min(WIDEST_LEADING, Math.max(usual, 0.2) + 0.3);
  const blocks = runsOf(lines, (line, above) => {
    const isLoose = readsOn(above, line) && !ENDS_SENTENCE.test(lastWordOf(above)) && isFull(above, line, column.right);
    const isResized = !isSameSize(above, line) && !(isLoose && leadingOf(above, line) < widest);
    return isResized || leadingOf(above, line) > (isLoose ? WIDEST_LEADING : widest);
  });
  return blocks.flatMap((block) => {
    const { right } = boxAround(block);
    const edge = isListing(block) ? Infinity : right;
    const paragraphs: Paragraph[] = [];
    for (const [at, line] of block.entries()) {
      const open = paragraphs.at(-1);
      if (open && goesOn(open, line, block[at + 1], edge)) open.lines.push(line);
      else paragraphs.push({ lines: [line], isItem: hasMarker(line), column });
    }
    return paragraphs;
  });
}

/** Short lines that each start anew, as on a receipt or in an address. */
function isListing(block: Line[]): boolean {
  const isNarrow = widthOf(boxAround(block)) < 20 * (block[0]?.size ?? 0);
  const startsAnew = (above: Line, line: Line) => !readsOn(above, line) && !/^\p{Lo}/u.test(firstWordOf(line));
  return isNarrow && block.length > 3 && shareOf(between(block, startsAnew), Boolean) > 0.8;
}

function hasMarker(line: Line): boolean {
  return line.words.length > 1 && (BULLET.test(firstWordOf(line)) || COUNTER.test(firstWordOf(line)));
}

function goesOn({ lines, isItem, column }: Paragraph, line: Line, below: Line | undefined, edge: number): boolean {
  const above = lines.at(-1) ?? line;
  const { size } = line;
  const isEnded = ENDS_SENTENCE.test(lastWordOf(above));
  const narrowest = STARTS_UNSPACED.test(firstWordOf(line)) ? NARROWEST_COLUMN / 2 : NARROWEST_COLUMN;
  const measure = (above.words.length > 2 ? edge : above.right) - above.left;
  const isWrapped = isFull(above, line, edge) && measure > narrowest * size;
  if (hasMarker(line)) {
    const isBesideMarker = isItem && line.left < (lines[0]?.left ?? 0) + size / 2;
    const isNext = isBesideMarker || (!!below && hasMarker(below)) || BULLET.test(firstWordOf(line));
    if (isNext || isEnded || !isWrapped) return false;
  }
  if (isLabelled(line) && (isLabelled(above) || !isFull(above, line, column.right))) return false;
  if (
    readsOn(above, line) &&
    (isWrapped || (!isEnded && widthOf(above) > 0.5 * (Math.min(edge, column.right) - above.left)))
  )
    return true;
  if (isSpread(above) || isSpread(line)) return false;
  if (isBold(above) !== isBold(line) && (isBold(above) || isEnded)) return false;
  const isCentred =
    Math.abs(centreOf(above) - centreOf(line)) < size / 2 && Math.abs(above.left - line.left) > size / 4;
  if (isCentred && !isEnded && widthOf(above) > 0.6 * (column.right - column.left)) return true;
  const isHanging = lines.length === 1 && (isItem || !isEnded || SECTION_NUMBER.test(firstWordOf(above)));
  const isIndented = line.left > above.left + 0.7 * size;
  const isOutdented = lines.length > 1 && line.left < above.left - 0.7 * size;
  if ((isIndented && !isHanging) || (isOutdented && isEnded)) return false;
  // The longest of a few short lines is full by its own measure only.
  return isWrapped && (lines.length > 1 || edge - above.left > 0.6 * (column.right - above.left));
}

/** "Due date: 4 May" */
function isLabelled({ words }: Line): boolean {
  return /^\p{Lu}/u.test(words[0]?.text ?? "") && words.slice(0, 3).some((word) => word.text.endsWith(":"));
}
