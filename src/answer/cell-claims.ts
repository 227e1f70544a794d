import { asksForFigure, type MatchedCell, type RowMatch, type RowPart } from "../search/match-rows.ts";
import { quoteOf } from "../search/place.ts";
import { labelCells } from "../text/table.ts";
import type { CitedClaim } from "./shapes.ts";

/** A row with no more cells than this is short enough to quote whole. */
const FEW_CELLS = 5;

/** The cells whose column names hold the words that are left, once the row is named. */
export function askedCells({ parts, naming, missing }: RowMatch): MatchedCell[] {
  const used = new Set(naming.flatMap(({ inValue, inName }) => [...inValue, ...inName]));
  const cells = parts
    .flatMap((part) => part.cells)
    .sort((a, b) => b.inName.length - a.inName.length || b.nameFit - a.nameFit);
  const asked: MatchedCell[] = [];
  for (const cell of cells) {
    if (cell.inName.every((word) => used.has(word))) continue;
    // "Revenue" asks for "Revenue 2025" and "Revenue 2026" alike.
    const isAlike = ({ nameFit, inName }: MatchedCell) =>
      nameFit === cell.nameFit && inName.every((word) => cell.inName.includes(word));
    asked.push(...cells.filter(isAlike));
    for (const word of cell.inName) used.add(word);
  }
  return missing.some(asksForFigure) && asked.every(({ value }) => /^\D+$/.test(value)) ? [] : asked;
}

/** The row's first cell, those that name it and those asked for. The citation quotes the stored row, or its piece. */
export function claimsAbout(row: RowMatch): CitedClaim[] {
  const asked = askedCells(row);
  const parts = row.parts.toSorted((a, b) => a.chunk.charStart - b.chunk.charStart || a.unit.start - b.unit.start);
  // The key stands in every piece of a row, and is quoted from the first.
  const holders = new Set(asked.map((cell) => parts.find(({ cells }) => cells.some((one) => isSame(one, cell)))));
  const quoted = asked.length > 0 ? parts.filter((part) => holders.has(part)) : fullest(parts);
  return quoted.map(({ chunk, unit, cells: all }) => {
    const cells = all.filter(({ value }) => value);
    const isWhole = asked.length === 0 || (unit.column === undefined && cells.length <= FEW_CELLS);
    const isWanted = (cell: MatchedCell) => [...row.naming, ...asked].some((one) => isSame(one, cell));
    const shown = cells.filter((cell, at) => isWhole || at === 0 || isWanted(cell));
    return { claim: labelCells(shown), citations: [quoteOf(chunk, unit)], layout: "paragraph" };
  });
}

function isSame(a: MatchedCell, b: MatchedCell): boolean {
  return a.name === b.name && a.value === b.value;
}

/** The first of the pieces that hold most of the question. */
function fullest(parts: RowPart[]): RowPart[] {
  const held = ({ cells }: RowPart) => new Set(cells.flatMap(({ inValue }) => inValue)).size;
  return parts.toSorted((a, b) => held(b) - held(a)).slice(0, 1);
}
