import type { Block, Cell, Inline, List, Table } from "@firecrawl/anydoc-wasm";
import { altTextOf } from "../../alt-text.ts";
import { MARKS } from "../marks.ts";
import { numeral } from "../numerals.ts";

/** Office's guesses at what a picture shows, and anydoc's name for an object. */
const UNWRITTEN_ALT = /automatically generated|AI-generated content|AI 生成|^Embedded object: |\.[ew]mf$/i;

export function cellsIn(row: Table["grid"][number]): Cell[] {
  return row.flatMap((slot) => slot.cell ?? []);
}

export function* inlinesIn(blocks: Block[]): Generator<Inline> {
  for (const block of blocks) {
    for (const inline of block.content ?? []) yield* inline.content ?? [inline];
    if (block.text) yield { kind: "text", text: block.text };
    yield* inlinesIn(block.blocks ?? []);
    for (const holder of block.list?.items ?? block.table?.grid.flatMap(cellsIn) ?? []) yield* inlinesIn(holder.blocks);
  }
}

export function isWording({ text = "" }: Inline): boolean {
  return /[\p{L}\d]/u.test(text) && !text.startsWith(MARKS.slide) && !text.startsWith(MARKS.hiddenSlide);
}

export function descriptionOf({ alt = "" }: Inline): string | undefined {
  return UNWRITTEN_ALT.test(alt) ? undefined : altTextOf({ alt });
}

/** What follows the mark, if the block starts with it. */
export function markedIn(block: Block | undefined, mark: string): string | undefined {
  const text = block?.content?.[0]?.text;
  return text?.startsWith(mark) ? text.slice(mark.length) : undefined;
}

/** Undefined for a bullet. */
export function numberOf({ marker, start, items }: List, at: number): string | undefined {
  return marker === "bullet" ? undefined : (items[at]?.markerLabel ?? `${numeral(start + at, marker)}.`);
}
