import type { Block, Range, Version } from "../backend/shapes.ts";
import { type Divider, dividersOf } from "./anchors.ts";

const SECTION = { blocks: 150, characters: 20_000 };

/** Neighbouring items make one list, and a header with its rows one table. Any other block stands alone. */
export interface Group {
  first: Block;
  blocks: Block[];
  header?: Block;
  /** The page or slide that begins with it. */
  divider?: string;
}

/** A stretch of the document that is rendered, or left out, as a whole. */
export interface Section extends Range {
  groups: Group[];
  blockCount: number;
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function sectionsOf({ text, blocks, anchors }: Version): Section[] {
  const sections: Section[] = [];
  let previous: Block | undefined;
  let header: Block | undefined;
  for (const { block, divider } of piecesAmong(blocks, dividersOf(anchors), text)) {
    let section = sections.at(-1);
    if (!section || section.blockCount >= SECTION.blocks || section.end - section.start >= SECTION.characters) {
      section = { start: block.start, end: block.end, groups: [], blockCount: 0 };
      sections.push(section);
    }
    // A table that runs on into the next section repeats its header there.
    if (block.kind !== "row") header = block.kind === "header" ? block : undefined;
    const group = section.groups.at(-1);
    const runsOn = block.kind === previous?.kind || (block.kind === "row" && previous?.kind === "header");
    if (group && runsOn && !divider && (block.kind === "row" || block.kind === "item")) group.blocks.push(block);
    else section.groups.push({ first: block, blocks: block.kind === "header" ? [] : [block], header, divider });
    section.end = block.end;
    section.blockCount++;
    previous = block;
  }
  return sections;
}

/** A paragraph is cut where a page ends. Any other block stays on the page where it begins. */
function* piecesAmong(
  blocks: Block[],
  dividers: Divider[],
  text: string,
): Generator<{ block: Block; divider?: string }> {
  let next = 0;
  for (const whole of blocks) {
    for (let block of piecesOf(whole, text)) {
      let divider: string | undefined;
      const limit = block.kind === "paragraph" ? block.end : block.start + 1;
      for (let due = dividers[next]; due && due.start < limit; due = dividers[++next]) {
        if (due.start > block.start) {
          yield { block: { ...block, end: due.start }, divider };
          block = { ...block, start: due.start };
        }
        divider = due.label;
      }
      yield { block, divider };
    }
  }
}

/** A log file can be one paragraph of several megabytes, which would take seconds to lay out. */
function piecesOf(block: Block, text: string): Block[] {
  if (block.kind !== "paragraph" && block.kind !== "code") return [block];
  const pieces: Block[] = [];
  let { start } = block;
  while (block.end - start > SECTION.characters) {
    const stretch = text.slice(start, start + SECTION.characters);
    const length = stretch.lastIndexOf("\n") + 1 || stretch.lastIndexOf(" ") + 1 || stretch.length;
    const splitsPair = (text.codePointAt(start + length - 1) ?? 0) > 0xffff;
    const end = start + length + (splitsPair ? 1 : 0);
    pieces.push({ ...block, start, end });
    start = end;
  }
  return [...pieces, { ...block, start }];
}

/** Where each cell of `| a | b \| c |` lies, without the space that pads it. */
export function cellsOf(text: string, row: Range): Range[] {
  return [...text.slice(row.start, row.end).matchAll(/\| (.*?) (?=\|)/gs)].map(({ index, 1: cell = "" }) => ({
    start: row.start + index + 2,
    end: row.start + index + 2 + cell.length,
  }));
}
