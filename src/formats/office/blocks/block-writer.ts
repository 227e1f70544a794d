import type { Block, Inline, List, Note } from "@firecrawl/anydoc-wasm";
import type { Document } from "../../../text/document.ts";
import type { DocumentBuilder } from "../../document-builder.ts";
import { MARKS, withoutMarks } from "../marks.ts";
import { InlineWriter } from "./inline-writer.ts";
import { cellsIn, descriptionOf, inlinesIn, isWording, markedIn, numberOf } from "./model.ts";
import { isLayout, writeTable } from "./write-table.ts";

const DEEPEST_HEADING = 6;

/** Adds anydoc's blocks to a document. A note follows the paragraph, list or table that refers to it. */
export class BlockWriter {
  readonly #builder: DocumentBuilder;
  readonly #inline = new InlineWriter((inline) => this.#refer(inline));
  readonly #notes: Map<string | undefined, Note>;
  readonly #noteLabels = new Map<Note, string>();
  /** The text of scans and inserted files, by their asset's id. */
  readonly #embedded: ReadonlyMap<number | undefined, Document>;
  #due: (Note | Document)[] = [];

  constructor(builder: DocumentBuilder, notes: Note[], embedded: ReadonlyMap<number, Document>) {
    this.#builder = builder;
    this.#notes = new Map(notes.map((note) => [note.id, note]));
    this.#embedded = embedded;
  }

  write(blocks: Block[]): void {
    const starts = blocks.flatMap((block, at) => (slideOf(block) ? [at] : []));
    if (starts.length === 0) this.#writeWithNotes(blocks);
    for (const [at, start] of starts.entries()) this.#writeSlide(blocks.slice(start, starts[at + 1]));
  }

  #writeSlide([mark, ...blocks]: Block[]): void {
    const shows = (inline: Inline) =>
      isWording(inline) || descriptionOf(inline) || this.#embedded.has(inline.source?.assetId);
    if (!inlinesIn(blocks).some(shows)) return;
    const slide = slideOf(mark);
    this.#builder.moveTo({ slide });
    if (blocks[0]?.kind === "heading") this.#inline.add(blocks.shift()?.content);
    else this.#inline.text.add(`Slide ${slide}`);
    if (markedIn(mark, MARKS.hiddenSlide)) this.#inline.text.add(" (hidden slide)");
    this.#flush({ kind: "heading", level: 1 });
    for (const block of blocks) {
      // Nothing else on a slide is a quotation.
      if (block.kind === "blockQuote" && inlinesIn([block]).some(isWording))
        this.#builder.add({ kind: "heading", level: 2 }, "Speaker notes");
      this.#writeWithNotes([block]);
    }
  }

  #writeWithNotes(blocks: Block[]): void {
    for (const block of blocks) {
      this.#writeBlock(block, 0);
      for (const due of this.#due.splice(0)) {
        if ("text" in due) {
          for (const { start, end, ...shape } of due.blocks) this.#builder.add(shape, due.text.slice(start, end));
          continue;
        }
        this.#inline.text.add(`${this.#noteLabels.get(due)}: `);
        this.#writeWithNotes(due.blocks);
        this.#flush({ kind: "paragraph" });
      }
    }
  }

  /** `depth` counts the lists around the block, and `marker` is given for an item's first block. */
  #writeBlock(block: Block, depth: number, marker?: string): void {
    const { content, list, table, text } = block;
    if (list) this.#writeList(list, depth + 1);
    else if (table && isLayout(table))
      for (const cell of table.grid.flatMap(cellsIn)) this.#writeWithNotes(cell.blocks);
    else if (table) this.#writeWithNotes(writeTable(this.#builder, this.#inline, table));
    else if (text?.trim())
      this.#builder.add({ kind: block.kind === "math" ? "paragraph" : "code" }, withoutMarks(text).trimEnd());
    else if (block.kind === "heading") {
      if (marker && marker !== "-") this.#inline.text.add(`${marker} `);
      this.#inline.add(content);
      this.#flush({ kind: "heading", level: Math.max(1, Math.min(block.level ?? 1, DEEPEST_HEADING)) });
    } else if (content) {
      const number = depth > 0 ? markedIn(block, MARKS.number) : undefined;
      this.#inline.add(number ? content.slice(1) : content);
      this.#flush(depth > 0 ? { kind: "item", level: depth, marker: number ?? marker } : { kind: "paragraph" });
    } else
      for (const quoted of block.blocks ?? [])
        this.#writeBlock(quoted, depth, quoted === block.blocks?.[0] ? marker : undefined);
  }

  #writeList(list: List, depth: number): void {
    for (const [at, item] of list.items.entries()) {
      const marker = numberOf(list, at) ?? "-";
      for (const block of item.blocks) this.#writeBlock(block, depth, block === item.blocks[0] ? marker : undefined);
    }
  }

  #flush(shape: Parameters<DocumentBuilder["add"]>[0]): void {
    const { text, links } = this.#inline.text.take();
    if (text) this.#builder.add(shape, text, links);
  }

  #refer({ noteId, source }: Inline): string {
    const embedded = this.#embedded.get(source?.assetId);
    if (embedded) this.#due.push(embedded);
    const note = this.#notes.get(noteId);
    if (!note) return "";
    if (!this.#noteLabels.has(note)) {
      this.#noteLabels.set(note, `[^${this.#noteLabels.size + 1}]`);
      this.#due.push(note);
    }
    return this.#noteLabels.get(note) ?? "";
  }
}

function slideOf(block: Block | undefined): number {
  return Number(markedIn(block, MARKS.slide) ?? markedIn(block, MARKS.hiddenSlide));
}
