import type { CellObject, Range, WorkBook, WorkSheet } from "@e965/xlsx";
import { z } from "zod";
import type { OpenFile } from "../reader.ts";
import { numberFormatter } from "./displayed-value.ts";
import { cellCounter, type Grid, type GridRow, oneLine } from "./grid.ts";

/** A longer cell is prose, which is not repeated in the rows that it spans. */
const LONGEST_REPEATED_CELL = 200;
const UNCALCULATED = "no result is stored, so the formula is shown; open and save the file in a spreadsheet program";
/** Libraries that cannot calculate store 0 for every formula, and set this. */
const awaitsCalculation = z.object({ CalcPr: z.object({ fullCalcOnLoad: z.enum(["1", "true"]) }) });

/** Every sheet, with what is hidden: a filter or a collapsed group says nothing of what people will ask. */
export function* gridsOfWorkbook(file: OpenFile, book: WorkBook): Generator<Grid> {
  const formatNumber = numberFormatter(book.Workbook?.WBProps?.date1904 === true);
  const storesZeros = awaitsCalculation.safeParse(book.Workbook).success;
  // In the old format they store empty text, which is also what many a calculated formula gives.
  const storesBlanks = book.bookType !== "xlsx" && !Object.values(book.Sheets).some(hasResult);
  const count = cellCounter();

  for (const name of book.SheetNames) {
    file.advance();
    const sheet = book.Sheets[name];
    // SheetJS passes over a sheet that it cannot parse.
    if (!sheet) {
      if (Object.keys(book.Sheets).length === 0) throw new Error("none of its sheets can be read");
      file.leaveOut(`sheet ${name}`, "it is damaged");
      continue;
    }
    let uncalculated = 0;
    const rows = rowsOf(sheet, count, (cell) => {
      const { t: type, v: value, w: shown, f: formula } = cell;
      const isStandIn = (storesZeros && value === 0) || (storesBlanks && value === "" && !formula?.includes('""'));
      if (formula && (type === "z" || value === undefined || isStandIn)) {
        uncalculated++;
        return `=${formula}`;
      }
      if (type === "z") return "";
      // OpenDocument stores each cell's text as it was displayed.
      if (type === "n" && typeof value === "number" && !(book.bookType === "ods" && shown !== undefined))
        return formatNumber(value, cell);
      return type === "s" ? String(value ?? "") : (shown ?? String(value ?? ""));
    });
    if (uncalculated > 0) file.leaveOut(`${uncalculated} of the formulas in sheet ${name}`, UNCALCULATED);
    delete book.Sheets[name];
    yield { name, rows };
  }
}

function hasResult(sheet: WorkSheet): boolean {
  const data: (CellObject | undefined)[][] = sheet["!data"] ?? [];
  return data.some((cells) => cells.some((cell) => cell?.f && cell.v !== ""));
}

/** The sheet's arrays have holes, which `forEach` passes over. The range that it claims to use is never consulted. */
function rowsOf(sheet: WorkSheet, count: (cells: string[]) => void, textOf: (cell: CellObject) => string): GridRow[] {
  const rows = new Map<number, GridRow>();
  const data: (CellObject | undefined)[][] = sheet["!data"] ?? [];
  data.forEach((stored, at) => {
    const row: GridRow = { number: at + 1, cells: [] };
    stored.forEach((cell, column) => {
      if (!cell) return;
      setCell(row, column, oneLine(textOf(cell)));
      for (const { t: text } of cell.c ?? [])
        if (text?.trim()) row.comments = [...(row.comments ?? []), { column, text: oneLine(text) }];
    });
    count(row.cells);
    if (row.cells.length > 0 || row.comments) rows.set(at, row);
    delete data[at];
  });
  for (const range of sheet["!merges"] ?? []) merge(rows, range, data.length);
  return [...rows.values()];
}

/** A cell that spans rows belongs to each of them. */
function merge(rows: Map<number, GridRow>, { s: first, e: last }: Range, height: number): void {
  const top = rows.get(first.r);
  const text = top?.cells[first.c];
  if (!top || !text) return;
  if (last.c > first.c) top.spans = (top.spans ?? new Map()).set(first.c, last.c);
  if (text.length > LONGEST_REPEATED_CELL) return;
  for (let at = first.r + 1; at <= Math.min(last.r, height); at++) {
    const row = rows.get(at);
    if (row) setCell(row, first.c, text);
  }
}

function setCell({ cells }: GridRow, column: number, text: string): void {
  if (!text) return;
  while (cells.length < column) cells.push("");
  cells[column] = text;
}
