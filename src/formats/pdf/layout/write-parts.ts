import { PAGE_SCALE, type WordBox } from "../../../text/document.ts";
import { formatRow } from "../../../text/table.ts";
import type { DocumentBuilder } from "../../document-builder.ts";
import { withHeader } from "./headed-rows.ts";
import type { WordPage } from "./lay-out-pages.ts";
import { firstWordOf, type Line, lineOf } from "./lines.ts";
import type { Paragraph, Table } from "./parts.ts";
import { type PlacedWord, type Spelling, wordingOf } from "./wording.ts";

type Shape = Parameters<DocumentBuilder["add"]>[0];

/** Adds paragraphs and tables to a document, with an anchor wherever the page changes and a box for every word. */
export class PartWriter {
  readonly boxes: WordBox[][];
  readonly #builder: DocumentBuilder;
  readonly #pages: WordPage[];
  readonly #spelling: Omit<Spelling, "escape">;
  #page = -1;
  #isUnderHeader = false;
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

  addTable(table: Table): void {
    const spelling = { ...this.#spelling, escape: (text: string) => text.replaceAll("|", "\\|") };
    const followsHeader = this.#isUnderHeader;
    withHeader(table, (lines) => wordingOf(lines, spelling).text).forEach(({ row, isHeader }, at) => {
      const wordings = row.map((lines) => wordingOf(lines, spelling));
      let offset = "| ".length;
      const words = wordings.flatMap(({ text, words }) => {
        const start = offset;
        offset += text.length + " | ".length;
        return words.map((word) => ({ ...word, start: start + word.start, end: start + word.end }));
      });
      const text = formatRow(wordings.map(({ text }) => text.replaceAll("\\|", "|")));
      // A row right after another table would be read under that table's column names.
      const kind = isHeader ? "header" : at === 0 && followsHeader ? "paragraph" : "row";
      this.#add({ kind }, text, words);
    });
  }

  #addLines(shape: Shape, lines: Line[]): void {
    const { text, words } = wordingOf(lines, { ...this.#spelling, escape: (text) => text });
    this.#add(shape, text, words);
  }

  #add(shape: Shape, text: string, words: PlacedWord[]): void {
    this.#turnTo(words[0]?.page ?? this.#page);
    const offset = this.#builder.add(shape, text);
    if (shape.kind !== "row") this.#isUnderHeader = shape.kind === "header";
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
