import { PAGE_SCALE, type WordBox } from "../../../text/document.ts";
import { formatRow } from "../../../text/table.ts";
import type { DocumentBuilder } from "../../document-builder.ts";
import { type Cell, withOneHeader } from "../../table-header.ts";
import type { WordPage } from "./lay-out-pages.ts";
import { firstWordOf, isBold, type Line, lineOf } from "./lines.ts";
import type { Paragraph, Table, TableCell } from "./parts.ts";
import { type PlacedWord, type Spelling, wordingOf } from "./wording.ts";

type Shape = Parameters<DocumentBuilder["add"]>[0];

/** A longer cell is prose, which is not repeated in the rows that it spans. */
const LONGEST_REPEATED_CELL = 200;

/** Adds paragraphs and tables to a document, with an anchor wherever the page changes and a box for every word. */
export class PartWriter {
  readonly boxes: WordBox[][];
  readonly #builder: DocumentBuilder;
  readonly #pages: WordPage[];
  readonly #spelling: Omit<Spelling, "escape">;
  #page = -1;
  /** Where the markers of the open list stand, outermost first. */
  #indents: number[] = [];

  constructor(builder: DocumentBuilder, pages: WordPage[], spelling: Omit<Spelling, "escape">) {
    this.boxes = pages.map(() => []);
    this.#builder = builder;
    this.#pages = pages;
    this.#spelling = spelling;
  }

  addParagraph({ lines, isItem, column }: Paragraph, level: number | undefined): void {
    const [first, ...rest] = lines;
    if (first && isItem && !level) {
      const indent = first.left - column.left;
      this.#indents = [...this.#indents.filter((outer) => outer < indent - first.size / 2), indent];
      const marker = firstWordOf(first).replace(/[\uf000-\uf8ff]/, "•");
      const content = [lineOf(first.words.slice(1), first.page), ...rest];
      this.#addLines({ kind: "item", level: this.#indents.length, marker }, content);
    } else {
      this.#indents = [];
      this.#addLines(level ? { kind: "heading", level } : { kind: "paragraph" }, lines);
    }
  }

  addTable({ rows, headerRows }: Table): void {
    const spelling = { ...this.#spelling, escape: (text: string) => text.replaceAll("|", "\\|") };
    const cells = new Map<TableCell, Cell>();
    for (const lines of new Set(rows.flat()))
      cells.set(lines, { text: wordingOf(lines, spelling).text, links: [], isBold: lines.every(isBold) });
    const headed = withOneHeader(
      rows.map((row, at) => ({ cells: row.flatMap((lines) => cells.get(lines) ?? []), isHeader: at < headerRows })),
    );
    // Stacked headers come back as one row, and the rows after it as they were.
    const headerAt = headed.findLastIndex((row) => row.isHeader);
    const stack = rows.slice(headerAt, headerAt + 1 + rows.length - headed.length);
    headed.forEach(({ isHeader }, at) => {
      const source = at < headerAt ? at : at + rows.length - headed.length;
      const row = (rows[source] ?? []).map((lines, column, all) => {
        if (at === headerAt) return [...new Set(stack.map((upper) => upper[column] ?? []))].flat();
        const isLong = (cells.get(lines)?.text.length ?? 0) > LONGEST_REPEATED_CELL;
        return lines === all[column - 1] || (isLong && lines === rows[source - 1]?.[column]) ? [] : lines;
      });
      const wordings = row.map((lines) => wordingOf(lines, spelling));
      let offset = "| ".length;
      const words = wordings.flatMap(({ text, words }) => {
        const start = offset;
        offset += text.length + " | ".length;
        return words.map((word) => ({ ...word, start: start + word.start, end: start + word.end }));
      });
      const text = formatRow(wordings.map(({ text }) => text.replaceAll("\\|", "|")));
      this.#add({ kind: isHeader ? "header" : "row" }, text, words);
    });
  }

  #addLines(shape: Shape, lines: Line[]): void {
    const { text, words } = wordingOf(lines, { ...this.#spelling, escape: (text) => text });
    this.#add(shape, text, words);
  }

  #add(shape: Shape, text: string, words: PlacedWord[]): void {
    this.#turnTo(words[0]?.page ?? this.#page);
    const offset = this.#builder.add(shape, text);
    for (const { word, page, start, end } of words) {
      this.#turnTo(page, offset + start);
      const { width = 1, height = 1 } = this.#pages[page] ?? {};
      const { left, top, right, bottom } = word.asScanned ?? word;
      this.boxes[page]?.push([
        offset + start,
        offset + end,
        scaled(left / width),
        scaled(top / height),
        scaled(right / width),
        scaled(bottom / height),
      ]);
    }
  }

  #turnTo(page: number, start?: number): void {
    const number = this.#pages[page]?.number;
    if (page !== this.#page && number) this.#builder.moveTo({ page: number }, start);
    this.#page = page;
  }
}

function scaled(share: number): number {
  return Math.round(Math.min(1, Math.max(0, share)) * PAGE_SCALE);
}
