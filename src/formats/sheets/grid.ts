import { LIMITS, overLimit } from "../limits.ts";

/** A row with something in it. */
export interface GridRow {
  /** As a spreadsheet program shows it. */
  number: number;
  /** By column, up to the last that is filled. */
  cells: string[];
  /** The last column of each merged cell, by its first. */
  spans?: Map<number, number>;
  comments?: { column: number; text: string }[];
}

/** A sheet as it is displayed, whatever file it came from. Delimited text has no name. */
export interface Grid {
  name?: string;
  rows: GridRow[];
}

const UNTIDY = /[^\S ]|\0| {2}|^ | $/;

export function oneLine(text: string): string {
  return UNTIDY.test(text) ? text.replace(/[\s\0]+/g, " ").trim() : text;
}

export function withoutEmptyEnd(cells: string[]): string[] {
  return cells.at(-1) ? cells : cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

export function filledIn({ cells }: GridRow): number {
  return cells.reduce((count, cell) => count + (cell ? 1 : 0), 0);
}

/** Gives a function that throws once the cells of one file are past their limit. */
export function cellCounter(): (cells: string[]) => void {
  let count = 0;
  return (cells) => {
    count += cells.length;
    if (count > LIMITS.cells) throw overLimit("its number of cells is", LIMITS.cells);
  };
}

/** Those with anything in them. */
export function columnsOf(rows: GridRow[]): number[] {
  const isUsed: boolean[] = [];
  for (const { cells } of rows) for (let at = 0; at < cells.length; at++) if (cells[at]) isUsed[at] = true;
  return isUsed.flatMap((_, column) => column);
}
