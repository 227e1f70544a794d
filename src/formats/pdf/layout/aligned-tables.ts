import { boxAround, type Span, sharedWidth } from "./boxes.ts";
import {
  isBold,
  isSameSize,
  isScanned,
  type Line,
  lastWordOf,
  leadingOf,
  phrasesOf,
  readsOn,
  textOf,
} from "./lines.ts";
import { between, countOf, shareOf } from "./lists.ts";
import type { Table, TableCell } from "./parts.ts";
import type { Rules } from "./ruled-tables.ts";
import { recordsOf } from "./table-records.ts";
import { BULLET, COUNTER, FIGURE, SECTION_NUMBER } from "./writing.ts";
import { isWrittenDownward, isWrittenNext } from "./written-order.ts";

const WIDEST_LEADING = 2.6;
/** Of lines with a single phrase, between two rows. */
const MOST_WRAPPED_LINES = 12;

interface Row {
  line: Line;
  own: Line[];
  /** Its own, and those of the other cells that stand half a line above or below. */
  phrases: Line[];
}

/** Finds the tables in a region by the gaps that their lines share, and returns them among the other lines. */
export function withAlignedTables(lines: Line[], rules: Rules): (Line | Table)[] {
  const rows = rowsOf(lines, rules);
  const found: (Line | Table)[] = [];
  let done = 0;
  for (let at = 0; at < rows.length; at++) {
    if (!hasCells(rows[at])) continue;
    let [start, end] = [at, endOfRun(rows, at)];
    const columns = columnsOf(rows.slice(start, end));
    if (!isTable(rows.slice(start, end), columns)) continue;
    while (start > done && hangsOn(rows[start - 1], rows[start], columns)) start--;
    while (hangsOn(rows[end], rows[end - 1], columns)) end++;
    for (const line of lines.slice(done, start)) found.push(line);
    const grid = rows.slice(start, end).map(({ line, own }) => ({ line, cells: cellsOf(own, columns) }));
    found.push({ ...recordsOf(grid, columns, rules.floors), columns });
    done = end;
    at = end - 1;
  }
  return found.concat(lines.slice(done));
}

/** Cells that are centred in their row need not have a line in common. */
function rowsOf(lines: Line[], { walls }: Rules): Row[] {
  const cut = lines.map((line) => ({ line, own: phrasesOf(line, walls) }));
  return cut.map(({ line, own }, at) => {
    const phrases = [...own];
    for (const near of [cut[at - 1], cut[at + 1]]) {
      if (!near || !isSameSize(line, near.line) || Math.abs(near.line.top - line.top) > 0.9 * line.size) continue;
      for (const phrase of near.own)
        if (phrases.every((other) => sharedWidth(phrase, other) < -line.size / 2)) phrases.push(phrase);
    }
    return { line, own, phrases: phrases.sort((a, b) => a.left - b.left) };
  });
}

/** The gap after a list's marker, or the number of a heading or a clause, makes no cell. */
function hasCells(row: Row | undefined): boolean {
  const [first, second, third] = row?.phrases ?? [];
  if (!first || !second) return false;
  const isTitled = isBold(second) || (textOf(first).includes(".") && second.words.length > 6);
  const isNumbered = SECTION_NUMBER.test(textOf(first)) && isTitled && second.left - first.right < 3 * second.size;
  return !!third || !(isNumbered || [BULLET, COUNTER].some((marker) => marker.test(textOf(first))));
}

const gapsOf = (spans: Span[]): Span[] => between(spans, (a, b) => ({ left: a.right, right: b.left }));

function endOfRun(rows: Row[], start: number): number {
  let end = start + 1;
  let fullest = rows[start]?.phrases ?? [];
  for (let at = end; at - end <= MOST_WRAPPED_LINES; at++) {
    const [above, row] = [rows[at - 1], rows[at]];
    if (!above || !row || leadingOf(above.line, row.line) > WIDEST_LEADING) break;
    const gaps = gapsOf(fullest);
    const isCrossed = (gap: Span) => row.phrases.some(({ left, right }) => left <= gap.left && right >= gap.right);
    if (!hasCells(row)) {
      if (gaps.every(isCrossed) || row.line.size > 1.2 * above.line.size) break;
      continue;
    }
    const own = gapsOf(row.phrases);
    const shared = countOf(own, (gap) => gaps.some((other) => sharedWidth(gap, other) > 0));
    if (shared < 0.6 * Math.min(own.length, gaps.length)) break;
    // After a blank, another number of cells starts another table.
    const before = rows[at - 2];
    const blank =
      before && at - 2 >= start ? leadingOf(above.line, row.line) - Math.max(0, leadingOf(before.line, above.line)) : 0;
    if (blank > 0.8 && (own.length > gaps.length || gaps.some(isCrossed))) break;
    if (end > start + 1 && (at > end || blank > 0.4) && namesColumns(row) && !namesColumns(rows[end - 1])) break;
    if (row.phrases.length >= fullest.length) fullest = row.phrases;
    end = at + 1;
  }
  return end;
}

/** A row of totals is bold too, but has figures other than years. A scan does not tell bold type. */
function namesColumns(row: Row | undefined): boolean {
  const isName = (text: string) => !FIGURE.test(text) || /^(19|20)\d\d$/.test(text);
  return !!row && (isBold(row.line) || isScanned(row.line)) && row.phrases.map(textOf).every(isName);
}

/** The rows with the most cells go first, so that a cell that spans columns does not join them. */
function columnsOf(rows: Row[]): Span[] {
  const columns: Span[] = [];
  for (const { phrases } of rows.filter(hasCells).sort((a, b) => b.phrases.length - a.phrases.length))
    for (const { left, right } of phrases) {
      const [column, another] = columns.filter((other) => sharedWidth(other, { left, right }) > 0);
      if (!column) columns.push({ left, right });
      else if (!another)
        Object.assign(column, { left: Math.min(left, column.left), right: Math.max(right, column.right) });
    }
  columns.sort((a, b) => a.left - b.left);
  for (let at = columns.length - 2; at >= 0; at--) {
    const [a, b] = columns.slice(at, at + 2);
    if (a && b && areOneColumn(a, b, rows)) columns.splice(at, 2, { left: a.left, right: b.right });
  }
  return columns;
}

/** A name at the left of its column may not reach the figures at the right, or only the longer ones. */
function areOneColumn(a: Span, b: Span, rows: Row[]): boolean {
  const uses = rows
    .filter(hasCells)
    .map(({ phrases }) => [a, b].map((column) => phrases.find((cell) => sharedWidth(cell, column) > 0)));
  const apart = uses.filter(([left, right]) => left && right && left !== right);
  // Accounts set the currency's sign at the far left of its column.
  if (apart.length > 0) return apart.every(([left]) => left && /^\p{Sc}$/u.test(textOf(left)));
  const isNameOnly = (side: number) => uses.every((use, at) => !use[side] === at > 0);
  return uses.some(([left, right]) => left && right) || isNameOnly(0) || isNameOnly(1);
}

/** Wide spaces in prose may line up by chance, but they are neither very wide nor at one edge. */
function isTable(rows: Row[], columns: Span[]): boolean {
  const full = rows.filter(hasCells);
  const size = full[0]?.line.size ?? 0;
  if (full.length < 2 || columns.length < 2) return false;
  // Source code and formulas have gaps too, but they are in other places in every line.
  const spans = (phrase: Line) => countOf(columns, (column) => sharedWidth(column, phrase) > 0) > 1;
  if (shareOf(full, ({ phrases }) => phrases.some(spans)) > 0.5) return false;
  if (shareOf(rows, ({ line }) => /[;{}]$/.test(lastWordOf(line))) > 0.4) return false;
  const isWide = ({ phrases }: Row) => gapsOf(phrases).some((gap) => gap.right - gap.left > 2.5 * size);
  if (shareOf(full, isWide) >= 0.5) return true;
  const lines = rows.map((row) => row.line);
  const hasWrappedCells = ({ phrases }: Row) => between(phrases, isWrittenNext).includes(false);
  if (full.length > 2 && isWrittenDownward(lines) && shareOf(full, hasWrappedCells) >= 0.5) return true;
  const isProse = shareOf(between(lines, readsOn), Boolean) > 0.4;
  const isRegular = shareOf(full, (row) => row.phrases.length === columns.length) > 0.6;
  return isProse ? isRegular && full.length > 3 && full.length > 0.8 * rows.length : full.length > 2 || isRegular;
}

/** Whether a line next to a table is the rest of one of its cells. */
function hangsOn(row: Row | undefined, edge: Row | undefined, columns: Span[]): boolean {
  if (!row || !edge || hasCells(row) || !isSameSize(row.line, edge.line)) return false;
  const [column, another] = columns.filter((span) => sharedWidth(span, row.line) > 0);
  const leading = Math.max(leadingOf(edge.line, row.line), leadingOf(row.line, edge.line));
  if (!column || another || leading > 0.6) return false;
  const isBelow = row.line.top > edge.line.top;
  const isCarriedOn = edge.own.some((cell) => isWrittenNext(cell, row.line) && sharedWidth(cell, row.line) > 0);
  return leading < -0.1 || (isBelow && (isCarriedOn || column !== columns[0] || readsOn(edge.line, row.line)));
}

function cellsOf(phrases: Line[], columns: Span[]): TableCell[] {
  const cells = columns.map((): TableCell => []);
  for (const phrase of phrases) {
    const overlaps = columns.map((column) => sharedWidth(column, phrase));
    const first = overlaps.findIndex((width) => width > 0);
    const at = first < 0 ? overlaps.indexOf(Math.max(...overlaps)) : first;
    const cell = cells[at] ?? [];
    const before = cell.pop();
    cell.push(
      before ? { ...before, ...boxAround([before, phrase]), words: before.words.concat(phrase.words) } : phrase,
    );
    cells.fill(cell, at, overlaps.findLastIndex((width) => width > 0) + 1);
  }
  return cells;
}
