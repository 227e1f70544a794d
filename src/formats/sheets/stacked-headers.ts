import { isLabelRow } from "./cell-kinds.ts";
import { filledIn, type GridRow } from "./grid.ts";

const UNIT = /^[[(]?(?:[-$€£¥%]|[A-Z]{3}|k?g|[ckm]?m|h|pcs)[\])]?$|^[[(].{1,12}[\])]$/;

/** Whether two rows of labels are one header: groups over their columns, or names over their units. */
export function standsOver(upper: GridRow, lower: GridRow): boolean {
  if (!isLabelRow({ ...upper, cells: upper.cells.filter((cell) => !/^\d{4}$/.test(cell)) })) return false;
  const left = upper.cells.findIndex(Boolean);
  const filled = lower.cells.filter(Boolean);
  // A record has a first value of its own.
  const lacksKey = !lower.cells[left] || lower.cells[left] === upper.cells[left];
  if (lacksKey && lower.cells.every((cell, column) => !cell || column === left || UNIT.test(cell))) return true;

  const opensGroup = (cell: string, column: number) =>
    cell && !upper.cells[column + 1] && lower.cells[column] && lower.cells[column + 1];
  const groups = upper.cells.filter(opensGroup).length;
  if (groups === 0) return false;
  const isIndented = lower.cells.findIndex(Boolean) < left;
  const repeatsNames = new Set(filled).size < filled.length;
  if (upper.spans) return lacksKey || isIndented || repeatsNames || groups > 1;
  return filledIn(upper) > 1 && (lacksKey || (isIndented && groups > 1) || (repeatsNames && groups > 1));
}

/** "2026" over "Q1" and "Q2" gives "2026 Q1" and "2026 Q2". Delimited text has lost its merges, and leaves gaps. */
export function namesOf(stack: GridRow[]): string[] {
  const length = Math.max(...stack.map(({ cells }) => cells.length));
  const parts = Array.from({ length }, () => new Set<string>());
  for (const [level, { cells, spans }] of stack.entries()) {
    const next = stack[level + 1]?.cells;
    let group = { name: "", last: -1 };
    for (const [column, part] of parts.entries()) {
      const name = cells[column];
      const isOpenEnded = !spans && next?.[column] && next[column] !== name;
      if (name) group = { name, last: spans?.get(column) ?? (isOpenEnded ? length : column) };
      const isUsed = name || stack.some((row) => row.cells[column]);
      if (column <= group.last && isUsed) part.add(group.name);
    }
  }
  return parts.map((part) => [...part].filter((name) => name !== "-").join(" "));
}
