import type { Block } from "../text/document.ts";
import { trimRange } from "../text/sentences.ts";
import { cellRangesOf, cellsOf, formatRow } from "../text/table.ts";
import { estimateTokens, type SizedUnit, unitsOf } from "./units.ts";

/** The key is sought among the first filled cells, and takes at most a third of a chunk. */
const KEY = { reach: 6, cells: 3, share: 1 / 3 };
const LONGEST_NAME = 200;
/** A longer cell is prose, and is quoted by the sentence. */
const LONGEST_WHOLE_CELL = 300;
const FEWEST_CELL_TOKENS = 30;

export interface ColumnName {
  text: string;
  tokens: number;
}

/** One chunk's worth of a row. */
export interface RowPiece {
  tableHeader: string;
  units: SizedUnit[];
}

type Part = SizedUnit & { column: number; isProse: boolean };

export function columnNamesOf(header: string): ColumnName[] {
  return cellsOf(header).map((name) => {
    const text = name.slice(0, LONGEST_NAME).toWellFormed();
    return { text, tokens: estimateTokens(text) };
  });
}

/** Cuts a row between its cells. Each piece gets the row's key, and the names of its own columns. */
export function piecesOf(text: string, row: Block, number: number, names: ColumnName[], room: number): RowPiece[] {
  const content = text.slice(row.start, row.end);
  const values = cellsOf(content);
  const nameAt = (column: number) => (values[column] && names[column]) || { text: "", tokens: 0 };
  const key = keyOf(values, names, room * KEY.share);
  const space = room - estimateTokens(key) - 2;

  const parts = cellRangesOf(content).flatMap(({ start, end }, column): Part[] => {
    const range = trimRange(text, row.start + start, row.start + end);
    const isProse = end - start > LONGEST_WHOLE_CELL;
    const most = Math.max(FEWEST_CELL_TOKENS, space - nameAt(column).tokens - 1);
    const units = unitsOf(text, { ...range, kind: isProse ? "paragraph" : "row" }, number, most);
    return units.map((unit) => ({ ...unit, kind: "row", column, isProse: isProse || units.length > 1 }));
  });

  const groups: Part[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const part of parts) {
    const nameTokens = nameAt(part.column).tokens + 1;
    used += part.tokens + (groups.at(-1)?.at(-1)?.column === part.column ? 0 : nameTokens);
    if (used > space) {
      groups.push([]);
      used = part.tokens + nameTokens;
    }
    groups.at(-1)?.push(part);
  }
  return groups
    .filter((group) => group.some(({ column }) => values[column]))
    .map((group) => {
      const own = [...new Set(group.map(({ column }) => column))].map((column) => nameAt(column).text);
      return { tableHeader: `${key}\n${formatRow(own)}`, units: joinedCells(group) };
    });
}

/** Two lines, of names and of values: the first cell, and the next few that hold a word or a date. */
function keyOf(values: string[], names: ColumnName[], room: number): string {
  const filled = values.flatMap((value, column) => (value ? { value, name: names[column]?.text ?? "" } : []));
  const key: typeof filled = [];
  let used = 0;
  for (const [at, cell] of filled.slice(0, KEY.reach).entries()) {
    if (key.length === KEY.cells || cell.value.length > LONGEST_WHOLE_CELL) continue;
    const tokens = estimateTokens(`| ${cell.name} | ${cell.value}`);
    if (used + tokens > room || (at > 0 && !/\p{L}|\d[-/]\d/u.test(cell.value))) continue;
    key.push(cell);
    used += tokens;
  }
  return [key.map(({ name }) => name), key.map(({ value }) => value)].map(formatRow).join("\n");
}

/** Short cells that stand together are quoted together. */
function joinedCells(parts: Part[]): SizedUnit[] {
  const units: SizedUnit[] = [];
  for (const [at, { isProse, ...part }] of parts.entries()) {
    const last = units.at(-1);
    if (last && !isProse && !parts[at - 1]?.isProse) last.end = part.end;
    else units.push(part);
  }
  return units;
}
