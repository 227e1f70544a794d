import type { Unit } from "../text/document.ts";
import { labelRow } from "../text/table.ts";

/** A character range of a version. */
export interface Chunk {
  charStart: number;
  charEnd: number;
  text: string;
  /** The headings that the chunk stands under, outermost first. */
  headingPath: string[];
  /** The header of a table that began in an earlier chunk. */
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

/** A unit as it reads on its own: prose on one line, and a table row with its column names. */
export function readableUnit(chunk: Pick<Chunk, "text" | "units" | "tableHeader">, unit: Unit): string {
  const text = chunk.text.slice(unit.start, unit.end);
  if (unit.kind !== "row") return text.replace(/\s+/g, " ");
  const above = chunk.units.findLast((other) => other.start < unit.start && other.kind !== "row");
  if (!above) return labelRow(text, chunk.tableHeader ?? undefined);
  return labelRow(text, above.kind === "header" ? chunk.text.slice(above.start, above.end) : undefined);
}
