import { formatRow } from "../text/table.ts";
import type { DocumentBuilder } from "./document-builder.ts";
import type { Attributes } from "./html-style.ts";
import type { InlineText, LinkedText } from "./inline-text.ts";
import { type Cell, type Row, withOneHeader } from "./table-header.ts";

const WIDEST_SPAN = 50;
/** A longer cell is prose, which is not repeated in the rows that it spans. */
const LONGEST_REPEATED_CELL = 200;
const EMPTY: Cell = { text: "", links: [], isBold: false };

/** Turns the cells of one `<table>` into rows whose columns line up with the header's. */
export class HtmlTable {
  readonly #builder: DocumentBuilder;
  /** Held back until the table ends, because a header may be known only by the rows below it. */
  #rows: Row[] = [];
  #cells: Cell[] = [];
  #cell: { columns: number; rows: number; isBold: boolean } | undefined;
  /** By column: a cell from an earlier row that reaches into the next ones. */
  readonly #spanning = new Map<number, { cell: Cell; rowsLeft: number }>();
  #isHeader = true;
  #isLayout = false;

  constructor(builder: DocumentBuilder) {
    this.#builder = builder;
  }

  get isInCell(): boolean {
    return this.#cell !== undefined;
  }

  readAsLayout(): void {
    this.#cell = undefined;
    this.#isLayout = true;
    this.close();
  }

  openCell(isHeader: boolean, attributes: Attributes): void {
    if (this.#isLayout) return;
    const span = (value = "") => Math.max(1, Math.min(WIDEST_SPAN, Number.parseInt(value, 10) || 1));
    this.#cell = { columns: span(attributes.colspan), rows: span(attributes.rowspan), isBold: true };
    this.#isHeader &&= isHeader;
  }

  noteRegularText(): void {
    if (this.#cell) this.#cell.isBold = false;
  }

  closeCell(inline: InlineText): void {
    if (!this.#cell) return;
    const content = { ...inline.take(), isBold: this.#cell.isBold };
    const repeated = content.text.length > LONGEST_REPEATED_CELL ? EMPTY : content;
    this.#fillSpanned();
    for (let column = 0; column < this.#cell.columns; column++) {
      if (this.#cell.rows > 1) this.#spanning.set(this.#cells.length, { cell: repeated, rowsLeft: this.#cell.rows });
      this.#cells.push(column === 0 ? content : repeated);
    }
    this.#cell = undefined;
  }

  closeRow(): void {
    if (this.#cells.length > 0) this.#fillSpanned();
    if (this.#cells.some((cell) => cell.text)) this.#rows.push({ cells: this.#cells, isHeader: this.#isHeader });
    for (const [column, span] of this.#spanning) if (--span.rowsLeft === 0) this.#spanning.delete(column);
    this.#cells = [];
    this.#isHeader = true;
  }

  close(): void {
    this.closeRow();
    for (const { cells, isHeader } of withOneHeader(this.#rows)) {
      if (isHeader) this.#addRow("header", cells);
      else this.#addRow("row", withoutRepeats(cells));
    }
    this.#rows = [];
  }

  #addRow(kind: "header" | "row", cells: LinkedText[]): void {
    let offset = "| ".length;
    const links = cells.flatMap(({ text, links }) => {
      const start = offset;
      offset += formatRow([text]).length - 1;
      return links.map((link) => ({ ...link, start: start + link.start, end: start + link.end }));
    });
    this.#builder.add({ kind }, formatRow(cells.map((cell) => cell.text)), links);
  }

  #fillSpanned(): void {
    for (let span = this.#spanning.get(this.#cells.length); span; span = this.#spanning.get(this.#cells.length)) {
      this.#cells.push(span.cell);
    }
  }
}

/** A header names every column that it spans, but a value is said once. */
function withoutRepeats(cells: Cell[]): Cell[] {
  return cells.map((cell, column) => (cell === cells[column - 1] ? EMPTY : cell));
}
