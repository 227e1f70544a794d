import type { Span } from "./boxes.ts";
import type { Line } from "./lines.ts";

export interface Paragraph {
  lines: Line[];
  /** Whether its first line is a list item's, and starts with the marker. */
  isItem: boolean;
  /** The edges of the column that its last line is in. */
  column: Span;
}

/** The lines of a cell. One that spans columns or rows is the same array in each of them. */
export type TableCell = Line[];

export interface Table {
  rows: TableCell[][];
  columns: Span[];
  /** How many rows a rule sets off as the header. */
  headerRows: number;
}

export type Part = Paragraph | Table;
