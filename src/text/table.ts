import type { Range } from "./document.ts";

/** The name is empty where the table has no header. */
export interface NamedCell {
  name: string;
  value: string;
}

export function formatRow(cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function cellsOf(row: string): string[] {
  return row
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));
}

/** Each cell of a whole row from the bar that opens it, and the last with the closing bar too. */
export function cellRangesOf(row: string): Range[] {
  const starts = [0, ...row.matchAll(/(?<=[^\\])\|(?!$)/g).map(({ index }) => index)];
  return starts.map((start, at) => ({ start, end: starts[at + 1] ?? row.length }));
}

/** The cells that have a value or a name. */
export function nameCells(row: string, names: string[]): NamedCell[] {
  const values = cellsOf(row);
  return Array.from({ length: Math.max(values.length, names.length) }, (_, column) => ({
    name: names[column] ?? "",
    value: values[column] ?? "",
  })).filter(({ name, value }) => name || value);
}

/** "Plan: Team; Price: $12", without the empty cells. */
export function labelCells(cells: NamedCell[]): string {
  return cells.flatMap(({ name, value }) => (name && value ? `${name}: ${value}` : value || [])).join("; ");
}

/** A row that reads on its own. */
export function labelRow(row: string, header: string | undefined): string {
  return labelCells(nameCells(row, namesFor(row, header)));
}

/** What does not open with a bar is the rest of a row, whose cells no longer line up with the names. */
export function namesFor(row: string, header: string | undefined): string[] {
  return header && row.startsWith("|") ? cellsOf(header) : [];
}
