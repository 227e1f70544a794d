import { MONTH } from "../../text/months.ts";
import { FIGURE, NO_VALUE } from "../table-header.ts";
import type { GridRow } from "./grid.ts";

const LONGEST_LABEL = 120;
const DATE = new RegExp(
  String.raw`^(?:\d{1,4}([-./])\d\d?\1\d{1,4}\b|\d{4}[-/]\d\d$|\d\d?[-./]\d{4}$|(?:\d\d?[-. ]+)?${MONTH}[-., ]+\d[\d, ]*$)`,
  "i",
);
const NOT_YET_KNOWN = /^(?:#[A-Z/0]+[!?]?|=.*|null|nan|unknown|pending|on request)$/i;

/** "label" is any short wording, and "none" tells nothing. An id's kind is its shape, as "a-9" is that of "INV-204". */
function kindOf(cell = ""): string {
  if (cell.length > LONGEST_LABEL) return "prose";
  if (NO_VALUE.test(cell) || NOT_YET_KNOWN.test(cell)) return "none";
  if (DATE.test(cell)) return "date";
  if (/^(?:19|20)\d\d$/.test(cell)) return "year";
  if (FIGURE.test(cell)) return "figure";
  if (/^(?:true|false)$/i.test(cell)) return "truth";
  if (/^\S+@\S+$|^https?:/.test(cell)) return "address";
  return /^\S*\d\d\S*$/.test(cell) ? cell.replace(/\p{L}+/gu, "a").replace(/\d+/g, "9") : "label";
}

/** The kind of most of a column's values. */
function kindBelow(rows: GridRow[], column: number): string {
  const kinds = rows.map(({ cells }) => kindOf(cells[column])).filter((kind) => kind !== "none");
  const groups = [...Map.groupBy(kinds, (kind) => kind)];
  return groups.find(([, group]) => group.length > kinds.length / 2)?.[0] ?? (kinds.length > 0 ? "mixed" : "none");
}

const isNumeric = (kind: string) => kind === "figure" || kind === "year";
const isTyped = (kind: string) => !["label", "prose", "mixed", "none"].includes(kind);

/** In how many columns a row differs from those below as a name does from values, and in how many it is like them. */
export function compare(row: GridRow, below: GridRow[]): { names: number; values: number } {
  const isScale = risesAcross(row) && !below.some(risesAcross);
  const hasYears = row.cells.filter((cell) => kindOf(cell) === "year").length > 1;
  const found = { names: 0, values: 0 };
  row.cells.forEach((cell, column) => {
    const [own, theirs] = [kindOf(cell), kindBelow(below, column)];
    if (own === "none") return;
    const isFigureLikeThem = isNumeric(own) && isNumeric(theirs) && !(hasYears && own === "year" && theirs !== own);
    if (isScale && own === "figure") found.names++;
    else if (isTyped(theirs)) found[own === theirs || isFigureLikeThem ? "values" : "names"]++;
    else if (below.some(({ cells }) => cells[column] === cell)) found.values++;
  });
  return found;
}

/** Whether the cells could all be column names. Those may be years, dates or a scale such as 1, 2, 3. */
export function isLabelRow(row: GridRow): boolean {
  const kinds = row.cells.filter(Boolean).map(kindOf);
  const isSeries = (kind: string) => kinds.filter((other) => other === kind).length > 1;
  const isScale = risesAcross(row);
  return kinds.every((kind) => {
    if (kind === "figure") return isScale;
    return kind === "date" || kind === "year" ? isSeries(kind) : !["prose", "address", "truth"].includes(kind);
  });
}

/** "Owner | Ana" above "Budget | 500" and "Start | 2026-03-04" are fields, and no column has a name. */
export function holdsFields(rows: GridRow[]): boolean {
  const isPair = ({ cells }: GridRow) => cells.length <= 2;
  if (!rows.every(isPair)) return false;
  return rows.every(({ cells }) => cells[0]?.endsWith(":")) || kindBelow(rows.slice(1), 1) === "mixed";
}

function risesAcross({ cells }: GridRow): boolean {
  const steps = cells.slice(1).filter(Boolean);
  const rises = (cell: string, at: number) => /^\d{1,4}$/.test(cell) && Number(cell) > Number(steps[at - 1] ?? -1);
  return steps.length > 2 && kindOf(cells[0]) !== "figure" && steps.every(rises);
}
