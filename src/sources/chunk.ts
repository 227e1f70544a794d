import type { Unit } from "../text/document.ts";
import { withShortFormsSpelled } from "../text/short-forms.ts";
import { cellsOf, labelCells, type NamedCell, nameCells, namesFor } from "../text/table.ts";

/** A character range of a version. */
export interface Chunk {
  charStart: number;
  charEnd: number;
  text: string;
  /** The headings that the chunk stands under, outermost first. */
  headingPath: string[];
  /**
   * The header of a table that began in an earlier chunk. For a piece of a row it has three lines: the names of the
   * row's key, the key, and the names of the piece's columns.
   */
  tableHeader: string | null;
  /** Ranges are relative to `text`. */
  units: Unit[];
  language: string;
}

const LONGEST_TRAIL = 200;

/** "Leave › Sick leave": where the chunk stands, leaving out the heading that opens its own text. */
export function trailOf(title: string, chunk: Pick<Chunk, "headingPath" | "units">): string {
  const opensWithHeading = chunk.units[0]?.kind === "heading";
  const above = opensWithHeading ? chunk.headingPath.slice(0, -1) : chunk.headingPath;
  const isOwnHeading = opensWithHeading && chunk.headingPath.at(-1) === title;
  const names = new Set([isOwnHeading ? "" : title, ...above].filter(Boolean));
  return [...names].join(" > ").slice(0, LONGEST_TRAIL).toWellFormed();
}

/** What is indexed, and what models read: the chunk's text with what is needed to understand it alone. */
export function passageOf(title: string, chunk: Pick<Chunk, "headingPath" | "units" | "tableHeader" | "text">): string {
  return [trailOf(title, chunk), chunk.tableHeader, chunk.text].filter(Boolean).join("\n");
}

/** What keywords are taken from: the passage, and for a table its dates and short forms in words. */
export function keywordTextOf(title: string, chunk: Parameters<typeof passageOf>[1]): string {
  const passage = passageOf(title, chunk);
  return chunk.units.some(({ kind }) => kind === "row") ? withShortFormsSpelled(passage) : passage;
}

type UnitContext = Pick<Chunk, "text" | "units" | "tableHeader">;

/** A unit as it reads on its own: prose on one line, and a table row with its column names. */
export function readableUnit(chunk: UnitContext, unit: Unit): string {
  if (unit.kind === "row") return labelCells(cellsOfUnit(chunk, unit));
  return chunk.text.slice(unit.start, unit.end).replace(/\s+/g, " ");
}

/** A row's cells, empty ones too. A piece of a row has the row's key, and then its own filled cells. */
export function cellsOfUnit(chunk: UnitContext, unit: Unit): NamedCell[] {
  const text = chunk.text.slice(unit.start, unit.end);
  if (unit.column === undefined) return nameCells(text, namesFor(text, headerOver(chunk, unit)));

  const [keyNames = "", keyValues = "", names = ""] = chunk.tableHeader?.split("\n") ?? [];
  const own = nameCells(text, cellsOf(names).slice(unit.column - (chunk.units[0]?.column ?? 0))).filter(
    ({ value }) => value,
  );
  const isOwn = (key: NamedCell) => own.some(({ name, value }) => name === key.name && value === key.value);
  return [...nameCells(keyValues, cellsOf(keyNames)).filter((key) => !isOwn(key)), ...own];
}

function headerOver({ text, units, tableHeader }: UnitContext, unit: Unit): string | undefined {
  const above = units.findLast((other) => other.start < unit.start && other.kind !== "row");
  if (!above) return tableHeader ?? undefined;
  return above.kind === "header" ? text.slice(above.start, above.end) : undefined;
}
