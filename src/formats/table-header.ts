import type { LinkedText } from "./inline-text.ts";

/** A cell that spans columns or rows is the same object in each of them. */
export interface Cell extends LinkedText {
  isBold: boolean;
}

export interface Row {
  cells: Cell[];
  isHeader: boolean;
}

const MOST_STACKED_HEADERS = 4;
const LONGEST_LABEL = 60;
/** "110", "$1,200.50", "31 EUR", "12%" and "2026-03-04", but not "Q1". */
export const FIGURE = /^([A-Z]{3} )?[^\p{L}\d]{0,3}\d[^\p{L}]*\p{L}{0,7}$/u;
export const NO_VALUE = /^([-–—?]*|n\/?a|tb[cd]|none|free|unlimited)$/i;

/** Finds a header that is not marked as one, and merges stacked headers, so that one row names the columns. */
export function withOneHeader(rows: Row[]): Row[] {
  const unmarked = countUnmarkedHeaders(rows);
  const merged: Row[] = [];
  let stack: Row[] = [];
  let hasColumnNames = false;
  rows.forEach((row, at) => {
    const isHeader = row.isHeader || at < unmarked;
    if (isHeader && !isBanner(row)) {
      stack.push(row);
      return;
    }
    if (stack.length > 0) hasColumnNames = true;
    for (const header of stack.length > MOST_STACKED_HEADERS ? stack : mergeByColumn(stack)) merged.push(header);
    stack = [];
    // A banner between rows opens a group, and leaves the columns their names.
    merged.push({ cells: row.cells, isHeader: isHeader && !hasColumnNames });
  });
  return merged.concat(stack);
}

function countUnmarkedHeaders(rows: Row[]): number {
  const start = rows.findIndex((row) => !isBanner(row));
  const [first, second, ...rest] = rows.slice(start);
  if (!first || !second || first.isHeader || second.isHeader) return 0;
  const hasSpans = first.cells.some(
    (cell, column) => cell === first.cells[column + 1] || cell === second.cells[column],
  );
  if (hasSpans && isBoldRow(first) && standsOut(second, rest)) return start + 2;
  return standsOut(first, [second, ...rest]) || labelsFigures(first, [second, ...rest]) ? start + 1 : 0;
}

function isBanner({ cells }: Row): boolean {
  return cells.length > 1 && cells.every((cell) => cell === cells[0]);
}

/** A table of keys and values has only its keys in bold. */
function isBoldRow({ cells }: Row): boolean {
  return cells.slice(1).some((cell) => cell.text) && cells.every((cell) => cell.isBold || !cell.text);
}

function standsOut(row: Row, below: Row[]): boolean {
  return isBoldRow(row) && below.some((other) => !isBoldRow(other));
}

function labelsFigures({ cells }: Row, below: Row[]): boolean {
  // In two columns, "Owner | Ana" above "Budget | 500" is as likely as a header. Above more figures it is not.
  if (new Set(cells).size < 3 && (below.length < 2 || cells[0]?.text.endsWith(":"))) return false;
  const labels = cells.map((cell) => cell.text);
  const isYearInSeries = (label: string) =>
    /^(19|20)\d\d$/.test(label) && [-1, 1].some((step) => labels.includes(`${Number(label) + step}`));
  const isLabel = (text: string) =>
    isYearInSeries(text) || (text.length <= LONGEST_LABEL && !FIGURE.test(text) && !NO_VALUE.test(text));
  const holdsFigures = (column: number) => {
    const values = below.map((row) => row.cells[column]?.text ?? "").filter((text) => !NO_VALUE.test(text));
    return values.length > 0 && values.every((text) => FIGURE.test(text));
  };
  return (
    labels.every((label, column) => isLabel(label) || (column === 0 && !label)) &&
    labels.some((_, column) => column > 0 && holdsFigures(column))
  );
}

/** "2025" above "EUR" becomes "2025 EUR". */
function mergeByColumn(stack: Row[]): Row[] {
  if (stack.length === 0) return [];
  const length = Math.max(...stack.map((row) => row.cells.length));
  const cells = Array.from({ length }, (_, column) => joinCells(stack.flatMap((row) => row.cells[column] ?? [])));
  return [{ cells, isHeader: true }];
}

function joinCells(cells: Cell[]): Cell {
  const joined: Cell = { text: "", links: [], isBold: true };
  for (const { text, links } of new Set(cells)) {
    if (text && joined.text) joined.text += " ";
    const start = joined.text.length;
    for (const link of links) joined.links.push({ ...link, start: start + link.start, end: start + link.end });
    joined.text += text;
  }
  return joined;
}
