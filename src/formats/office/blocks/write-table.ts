import type { Block, Cell, Table } from "@firecrawl/anydoc-wasm";
import type { DocumentBuilder } from "../../document-builder.ts";
import { HtmlTable } from "../../html-table.ts";
import { MARKS } from "../marks.ts";
import type { InlineWriter } from "./inline-writer.ts";
import { cellsIn, inlinesIn, isWording, numberOf } from "./model.ts";

/** A longer table inside a cell follows the outer one, so that its rows keep their column names. */
const MOST_ROWS_IN_CELL = 4;
const MOST_HEADER_ROWS = 4;

/** A frame, or a page's columns: its cells are read as ordinary blocks. */
export function isLayout({ grid }: Table): boolean {
  const isSection = ({ blocks }: Cell) =>
    blocks[0]?.kind === "heading" &&
    blocks.some((block) => block.kind !== "heading" && inlinesIn([block]).some(isWording));
  const cells = grid.flatMap(cellsIn);
  const holdsTable = cells.some(({ blocks }) => blocks.some((block) => block.table));
  const isNarrow = grid.length <= 2 || grid.every((row) => row.length <= 2);
  return cells.length === 1 || (grid.length === 1 && holdsTable) || (isNarrow && cells.some(isSection));
}

/** Returns the inner tables that are still to be written. */
export function writeTable(builder: DocumentBuilder, inline: InlineWriter, source: Table): Block[] {
  const table = new HtmlTable(builder);
  const postponed: Block[] = [];
  const hasLabels = startsWithLabels(source);
  // Some people mark every row to be repeated on each page.
  const mostHeaders = source.headerRows < source.grid.length ? MOST_HEADER_ROWS : Math.min(1, source.grid.length - 1);
  source.grid.forEach((row, at) => {
    const cells = cellsIn(row);
    const isMarked = inlinesIn(cells.flatMap((cell) => cell.blocks)).some(({ text }) =>
      text?.includes(MARKS.headerRow),
    );
    const isHeader = (isMarked || (at === 0 && hasLabels)) && at < mostHeaders;
    for (const cell of cells) {
      table.openCell(isHeader, { colspan: `${cell.colSpan}`, rowspan: `${cell.rowSpan}` });
      if (!isBold(cell)) table.noteRegularText();
      flatten(cell.blocks, inline, postponed);
      table.closeCell(inline.text);
    }
    table.closeRow();
  });
  table.close();
  return postponed;
}

/** anydoc also takes the first line of a form for a header, as in "Owner | Ana" above "Budget | 500". */
function startsWithLabels({ grid: [first = []], headerRows }: Table): boolean {
  const cells = cellsIn(first).filter(({ blocks }) => inlinesIn(blocks).some(isWording));
  const isKey = ({ blocks }: Cell) => inlinesIn(blocks).some(({ text }) => text?.trimEnd().endsWith(":"));
  return headerRows > 0 && first.length > 2 && new Set(cells.map(isBold)).size === 1 && !cells.some(isKey);
}

function isBold({ blocks }: Cell): boolean {
  const regular = blocks.filter((block) => block.kind !== "heading");
  return inlinesIn(regular).every((inline) => inline.style?.bold || !isWording(inline));
}

/** Puts blocks on one line. An inner table reads "Adult / 9; Child / 4". */
function flatten(blocks: Block[], inline: InlineWriter, postponed: Block[]): void {
  blocks.forEach((block, at) => {
    if (at > 0) inline.text.add(" ");
    inline.add(block.content);
    inline.text.add(block.text ?? "");
    flatten(block.blocks ?? [], inline, postponed);
    const { list, table } = block;
    list?.items.forEach((item, at) => {
      inline.text.add(` ${numberOf(list, at) ?? ""} `);
      flatten(item.blocks, inline, postponed);
    });
    if (table && table.grid.length > MOST_ROWS_IN_CELL) postponed.push(block);
    else
      table?.grid.forEach((row, at) => {
        if (at > 0) inline.text.add("; ");
        cellsIn(row).forEach((cell, column) => {
          if (column > 0) inline.text.add(" / ");
          flatten(cell.blocks, inline, postponed);
        });
      });
  });
}
