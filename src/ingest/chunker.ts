import { type Chunk, trailOf } from "../sources/chunk.ts";
import type { Block, Document, Location, Unit } from "../text/document.ts";
import { isSamePart, type Locator, locatorOf } from "./locator.ts";
import { type ColumnName, columnNamesOf, piecesOf } from "./row-pieces.ts";
import { estimateTokens, type SizedUnit, unitsOf } from "./units.ts";

/** With the trail and a table's header. The default embedder reads 256 tokens. */
export const CHUNK_TOKENS = 230;
const FEWEST_TEXT_TOKENS = 60;
/** Under a longer header every row is cut into pieces, each with the names of its own columns. */
const LONGEST_TABLE_HEADER = 300;

type Cut = Omit<Chunk, "language">;

interface Section {
  headingPath: string[];
  blocks: { block: Block; number: number }[];
}

/**
 * Every heading, slide, sheet and attachment starts a chunk. A block is split only when it does not fit in a chunk of
 * its own.
 */
export function chunkDocument(document: Document): Cut[] {
  const locate = locatorOf(document.anchors);
  return sectionsOf(document).flatMap((section) => chunkSection(document, section, locate));
}

function sectionsOf({ text, blocks, anchors }: Document): Section[] {
  const sections: Section[] = [{ headingPath: [], blocks: [] }];
  let headings: Block[] = [];
  const locate = locatorOf(anchors);
  let location: Location | undefined;
  blocks.forEach((block, number) => {
    const previousLocation = location;
    location = locate(block.start);
    const opensPart = !isSamePart(previousLocation, location);
    if (block.kind === "heading") {
      const previous = blocks[number - 1];
      headings = [...headings.filter(({ level = 1 }) => level < (block.level ?? 1)), block];
      const headingPath = headings.map(({ start, end }) =>
        text.slice(start, Math.min(end, start + 200)).toWellFormed(),
      );
      // A heading with only subsections lives on in their paths.
      if (previous && !opensPart && headings.includes(previous) && headingPath.join("").length < 100) sections.pop();
      sections.push({ headingPath, blocks: [] });
    } else if (opensPart) sections.push({ headingPath: sections.at(-1)?.headingPath ?? [], blocks: [] });
    sections.at(-1)?.blocks.push({ block, number });
  });
  return sections;
}

function chunkSection(
  { text, title, blocks: allBlocks }: Document,
  { headingPath, blocks }: Section,
  locate: Locator,
): Cut[] {
  const trailTokens = estimateTokens(trailOf(title, { headingPath, units: [] }));
  const chunks: Cut[] = [];
  let pending: SizedUnit[] = [];
  let used = 0;
  let header: string | null = null;
  let headerTokens = 0;
  let names: ColumnName[] = [];
  let inheritedHeader: string | null = null;

  function close(): void {
    const [first, charEnd] = [pending[0], pending.at(-1)?.end];
    if (!first || charEnd === undefined) return;
    const { start: blockStart, marker = "" } = allBlocks[first.block] ?? {};
    // A clause is asked for by its number, which must then be in its chunk.
    const charStart = first.start - (first.start === blockStart && /\d\.\d/.test(marker) ? marker.length + 1 : 0);
    const units = pending.map(({ start, end, kind, block, column }) => {
      const [location, endLocation] = [locate(start), locate(end - 1)];
      const unit: Unit = { start: start - charStart, end: end - charStart, kind, block };
      if (column !== undefined) unit.column = column;
      if (location) unit.location = location;
      if (endLocation !== location) unit.endLocation = endLocation;
      return unit;
    });
    chunks.push({
      charStart,
      charEnd,
      text: text.slice(charStart, charEnd),
      headingPath,
      tableHeader: inheritedHeader,
      units,
    });
    pending = [];
    used = 0;
  }

  for (const { block, number } of blocks) {
    if (block.kind !== "row") {
      header = block.kind === "header" ? text.slice(block.start, block.end) : null;
      names = header ? columnNamesOf(header) : [];
      headerTokens = header && header.length <= LONGEST_TABLE_HEADER ? estimateTokens(header) : 0;
    }
    const room = Math.max(FEWEST_TEXT_TOKENS, CHUNK_TOKENS - trailTokens - headerTokens);
    const isWideRow = block.kind === "row" && (header?.length ?? 0) > LONGEST_TABLE_HEADER;
    const units = isWideRow ? [] : unitsOf(text, block, number, room);
    if (block.kind === "row" && units.length !== 1) {
      close();
      const wholeRoom = Math.max(2 * FEWEST_TEXT_TOKENS, CHUNK_TOKENS - trailTokens);
      for (const piece of piecesOf(text, block, number, names, wholeRoom)) {
        [pending, inheritedHeader] = [piece.units, piece.tableHeader];
        close();
      }
      continue;
    }
    const markerTokens = block.marker?.length ?? 0;
    const tokens = units.reduce((sum, unit) => sum + unit.tokens, markerTokens);

    // A heading, and a table's header, belong with what follows them.
    const isLeadIn = () => pending.every((unit) => unit.kind === "heading" || unit.kind === "header");
    if (used + tokens > room && !isLeadIn()) close();
    // A long block is cut into equal parts, which leaves no scrap at its end.
    const share = (used + tokens) / Math.ceil((used + tokens) / room);
    used += markerTokens;
    for (const unit of units) {
      if (used + unit.tokens > room || (used + unit.tokens / 2 > share && !isLeadIn())) close();
      if (pending.length === 0) inheritedHeader = unit.kind === "row" ? header : null;
      pending.push(unit);
      used += unit.tokens;
    }
    // An inherited header speaks for the whole chunk, so the chunk ends with its table.
    if (inheritedHeader && allBlocks[number + 1]?.kind !== "row") close();
    // The last piece of a header would pass for the names of the first columns.
    if (block.kind === "header" && units.length > 1) close();
  }
  close();
  return chunks;
}
