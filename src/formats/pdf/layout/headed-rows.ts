import { type Cell, withOneHeader } from "../../table-header.ts";
import { isBold } from "./lines.ts";
import type { Table, TableCell } from "./parts.ts";

/** A longer cell is prose, which is not repeated in the rows that it spans. */
const MOST_REPEATED_LINES = 4;

/** The rows as they are written: stacked headers as one, which names every column that it spans, and values once. */
export function withHeader(
  { rows, headerRows }: Table,
  textOf: (cell: TableCell) => string,
): { row: TableCell[]; isHeader: boolean }[] {
  const cells = new Map<TableCell, Cell>();
  for (const lines of new Set(rows.flat()))
    cells.set(lines, { text: textOf(lines), links: [], isBold: lines.every(isBold) });
  const plain = rows.map((row, at) => ({
    cells: row.flatMap((lines) => cells.get(lines) ?? []),
    isHeader: at < headerRows,
  }));
  const places = new Map(plain.map(({ cells }, at) => [cells, at]));
  let next = 0;
  return withOneHeader(plain).map(({ cells, isHeader }, at, headed) => {
    const start = next;
    // A merged header stands for all the rows up to the next one that was kept.
    next = places.has(cells) ? start + 1 : (places.get(headed[at + 1]?.cells ?? []) ?? rows.length);
    const stack = rows.slice(start, next);
    const row = (rows[start] ?? []).map((lines, column, all) => {
      if (!places.has(cells)) return [...new Set(stack.map((upper) => upper[column] ?? []))].flat();
      const isProse = lines.length > MOST_REPEATED_LINES && lines === rows[start - 1]?.[column];
      return lines === all[column - 1] || isProse ? [] : lines;
    });
    return { row, isHeader };
  });
}
