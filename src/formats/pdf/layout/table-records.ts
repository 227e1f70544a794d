import type { Box } from "../../page-words.ts";
import type { Span } from "./boxes.ts";
import { isBold, isFull, isRuledOff, type Line, lastWordOf, leadingOf, readsOn, textOf } from "./lines.ts";
import { between, countOf, runsOf, shareOf } from "./lists.ts";
import type { Table, TableCell } from "./parts.ts";
import { AMOUNT, ENDS_SENTENCE, FIGURE } from "./writing.ts";
import { freshStarts, isWrittenByCell, isWrittenDownward, isWrittenNext, ordersOf } from "./written-order.ts";

/** One line of a table, cut into its columns. */
interface GridLine {
  line: Line;
  cells: TableCell[];
}

const MOST_HEADER_ROWS = 3;
/** In lines. */
const LONGEST_ROW = 24;

/** Joins the lines of wrapped cells into rows. */
export function recordsOf(grid: GridLine[], columns: Span[], floors: Box[]): Omit<Table, "columns"> {
  const seams = between(grid, ({ line: above }, { line }) => ({
    leading: leadingOf(above, line),
    isRuled: isRuledOff({ ...above, ...across(columns) }, line, floors),
  }));
  const starts = writtenStarts(grid);
  let record = grid.slice(0, 1);
  const records = runsOf(grid, (next, _, at) => {
    const { leading = 0, isRuled = false } = seams[at - 1] ?? {};
    // Where rules or padding part the rows, whatever they do not part is one row.
    const wider = countOf(seams, (seam) => seam.isRuled || seam.leading > Math.max(leading, 0) + 0.25);
    const isPadded = wider >= Math.max(2, seams.length / 5) || wider > seams.length / 4;
    const goesOn =
      !isRuled && (leading < -0.1 || (leading < 0.8 && continues(record, next, columns, isPadded, starts?.[at])));
    if (goesOn) record.push(next);
    else record = [next];
    return !goesOn;
  });
  const firstRule = seams.findIndex((seam) => seam.isRuled);
  const headerRows = records.findIndex((lines) => lines[0] === grid[firstRule + 1]);
  const isSetOff = headerRows <= MOST_HEADER_ROWS && headerRows < records.length - 1 && columns.length > 2;
  return { rows: records.map(mergeLines), headerRows: isSetOff ? headerRows : 0 };
}

/** Which lines start a row, if the table was written cell by cell. Some are written line by line, or in columns. */
function writtenStarts(grid: GridLine[]): boolean[] | undefined {
  const lines = grid.map(({ line }) => line);
  const hasRows = isWrittenDownward(lines.slice(1)) || between(lines, readsOn).includes(true);
  const starts = freshStarts(lines.map(ordersOf));
  const isCutOff = (cell: Line) => cell.words.length > 3 && !ENDS_SENTENCE.test(lastWordOf(cell));
  const isProse =
    shareOf(
      grid.flatMap(({ cells }) => cells.flat()),
      isCutOff,
    ) >= 0.35;
  const isOneRow = starts.includes(false) && isProse && lines.length < LONGEST_ROW;
  return (isWrittenByCell(lines) && hasRows) || isOneRow ? starts : undefined;
}

function across(columns: Span[]): Span {
  return { left: columns[0]?.left ?? 0, right: columns.at(-1)?.right ?? 0 };
}

function continues(record: GridLine[], next: GridLine, columns: Span[], isPadded: boolean, isStart?: boolean): boolean {
  const pairs = next.cells.flatMap(([lower], at) => {
    const upper = record.findLast(({ cells }) => cells[at]?.length)?.cells[at]?.[0];
    return lower ? { upper, lower, edge: columns[at]?.right ?? 0 } : [];
  });
  const isFigure = (line: Line | undefined) => !!line && FIGURE.test(textOf(line));
  const isMeasure = (line: Line) => isFigure(line) || (line.words.length <= 2 && /^[<>]?\d/.test(textOf(line)));
  if (pairs.some(({ upper, lower }) => upper && isMeasure(upper) && isMeasure(lower))) return false;
  if (pairs.every(({ upper, lower }) => upper && isBold(upper) !== isBold(lower) && !readsOn(upper, lower)))
    return false;
  const filled = countOf(record[0]?.cells ?? [], (cell) => cell.length);
  // Under a header, a unit may be in plain type, but a sentence is a row's.
  if (filled > 1 && record.every(({ line }) => isBold(line)) && !isBold(next.line) && next.line.words.length > 3)
    return false;
  // One-line rows of a first column, such as the titles of groups, follow each other too.
  const hasCells = record.some(({ cells }) => cells.slice(1).flat().length > 0);
  const isRest = hasCells && pairs.every(({ upper, lower }) => upper && isWrittenNext(upper, lower));
  if (isStart !== undefined) return !isStart || isRest;
  if (countOf(pairs, ({ upper, lower }) => upper && AMOUNT.test(textOf(lower))) > 1) return false;
  if (isRest && pairs.length === 1 && next.cells[0]?.length === 0) return true;
  if (isPadded && (pairs.length < filled || pairs.every(({ upper, lower }) => !upper || readsOn(upper, lower))))
    return true;
  const isWrapped = pairs.every(({ upper, lower, edge }) => upper && !isFigure(upper) && isFull(upper, lower, edge));
  if (!isWrapped) return false;
  const isSentence = pairs.some(({ upper, lower }) => upper && upper.words.length > 1 && readsOn(upper, lower));
  if (isPadded) return isSentence || pairs.every(({ upper }) => upper && upper.words.length > 1);
  return pairs.length < filled && (isSentence || next.cells[0]?.length === 0);
}

function mergeLines(lines: GridLine[]): TableCell[] {
  const row: TableCell[] = [];
  lines[0]?.cells.forEach((_, at) => {
    const own = lines.flatMap(({ cells }) => (cells[at] === cells[at - 1] ? [] : (cells[at] ?? [])));
    const isSpanned = own.length === 0 && lines.some(({ cells }) => cells[at] === cells[at - 1]);
    row.push((isSpanned && row.at(-1)) || own);
  });
  return row;
}
