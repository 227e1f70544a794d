import { formatRow } from "../text/table.ts";
import type { DocumentBuilder } from "./document-builder.ts";
import type { InlineText, LinkedText } from "./inline-text.ts";

const WIDEST_SPAN = 50;
/** A longer cell is prose, which is not repeated in the rows that it spans. */
const LONGEST_REPEATED_CELL = 200;
const EMPTY: LinkedText = { text: "", links: [] };

/** Turns the cells of one `<table>` into rows whose columns line up with the header's. */
export class HtmlTable {
  readonly #builder: DocumentBuilder;
  #cells: LinkedText[] = [];
  #cell: { columns: number; rows: number } | undefined;
  /** By column: a cell from an earlier row that reaches into the next ones. */
  readonly #spanning = new Map<number, { cell: LinkedText; rowsLeft: number }>();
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
    this.closeRow();
  }

  openCell(isHeader: boolean, attributes: Record<string, string | undefined>): void {
    if (this.#isLayout) return;
    const span = (value = "") => Math.max(1, Math.min(WIDEST_SPAN, Number.parseInt(value, 10) || 1));
    this.#cell = { columns: span(attributes.colspan), rows: span(attributes.rowspan) };
    this.#isHeader &&= isHeader;
  }

  closeCell(inline: InlineText): void {
    if (!this.#cell) return;
    const content = inline.take();
    const repeated = content.text.length > LONGEST_REPEATED_CELL ? EMPTY : content;
    this.#fillSpanned();
    for (let column = 0; column < this.#cell.columns; column++) {
      const cell = column === 0 || this.#isHeader ? repeated : EMPTY;
      if (this.#cell.rows > 1) this.#spanning.set(this.#cells.length, { cell, rowsLeft: this.#cell.rows });
      this.#cells.push(column === 0 ? content : cell);
    }
    this.#cell = undefined;
  }

  closeRow(): void {
    if (this.#cells.length > 0) this.#fillSpanned();
    const texts = this.#cells.map((cell) => cell.text);
    if (texts.some(Boolean)) {
      let offset = "| ".length;
      const links = this.#cells.flatMap(({ text, links }) => {
        const start = offset;
        offset += formatRow([text]).length - 1;
        return links.map((link) => ({ ...link, start: start + link.start, end: start + link.end }));
      });
      this.#builder.add({ kind: this.#isHeader ? "header" : "row" }, formatRow(texts), links);
    }
    for (const [column, span] of this.#spanning) if (--span.rowsLeft === 0) this.#spanning.delete(column);
    this.#cells = [];
    this.#isHeader = true;
  }

  #fillSpanned(): void {
    for (let span = this.#spanning.get(this.#cells.length); span; span = this.#spanning.get(this.#cells.length)) {
      this.#cells.push(span.cell);
    }
  }
}
