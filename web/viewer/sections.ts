import type { Block, Range, Version } from "../backend/shapes.ts";

const SECTION = { blocks: 150, characters: 20_000 };

/** Neighbouring items make one list, and a header with its rows one table. Any other block stands alone. */
export interface Group {
  first: Block;
  blocks: Block[];
  header?: Block;
}

/** A stretch of the document that is rendered, or left out, as a whole. */
export interface Section extends Range {
  groups: Group[];
  blockCount: number;
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function sectionsOf({ text, blocks }: Version): Section[] {
  const sections: Section[] = [];
  let previous: Block | undefined;
  let header: Block | undefined;
  for (const block of blocks.flatMap((whole) => piecesOf(whole, text))) {
    let section = sections.at(-1);
    if (!section || section.blockCount >= SECTION.blocks || section.end - section.start >= SECTION.characters) {
      section = { start: block.start, end: block.end, groups: [], blockCount: 0 };
      sections.push(section);
    }
    // A table that runs on into the next section repeats its header there.
    if (block.kind !== "row") header = block.kind === "header" ? block : undefined;
    const group = section.groups.at(-1);
    const runsOn = block.kind === previous?.kind || (block.kind === "row" && previous?.kind === "header");
    if (group && runsOn && (block.kind === "row" || block.kind === "item")) group.blocks.push(block);
    else section.groups.push({ first: block, blocks: block.kind === "header" ? [] : [block], header });
    section.end = block.end;
    section.blockCount++;
    previous = block;
  }
  return sections;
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
