import { MONTH } from "../../text/months.ts";
import { FIGURE, NO_VALUE } from "../table-header.ts";
import type { GridRow } from "./grid.ts";

const LONGEST_LABEL = 120;
const DATE = new RegExp(
  String.raw`^(?:\d{1,4}([-./])\d\d?\1\d{1,4}\b|\d{4}[-/]\d\d$|\d\d?[-./]\d{4}$|(?:\d\d?[-. ]+)?${MONTH}[-., ]+\d[\d, ]*$|(?:\d{4}年)?\d\d?月)`,
  "i",
);
const NOT_YET_KNOWN = /^(?:#[A-Z/0]+[!?]?|=.*|null|nan|unknown|pending|on request)$/i;
/** "5", "5 kg", "10+" and "10-49". */
const STEP = /^\d{1,4}(?:[-–]\d{1,4}|\+)?(?: ?\p{L}+)?$/u;
const USUAL_NAME = new RegExp(
  `^(?:\\S+ (?:name|id|code|type|date|number)|${`name title description type category status owner role team department contact e-?mail phone address city
  country region location site office room floor item product system service supplier vendor customer company project task
  action term meaning definition question answer notes? comments? code id date day backup responsible priority topic
  bezeichnung beschreibung abteilung ansprechpartner ort raum rolle verantwortlich bemerkung kunde lieferant
  名前 氏名 名称 部署 担当者? 項目 内容 備考 場所`.replace(/\s+/g, "|")})$`,
  "i",
);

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
  const scale = scaleOf(row);
  const isScale = scale !== undefined && !below.some((other) => scaleOf(other) === scale);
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
  const isScale = scaleOf(row) !== undefined;
  return kinds.every((kind) => {
    if (kind === "figure") return isScale;
    return kind === "date" || kind === "year" ? isSeries(kind) : !["prose", "address", "truth"].includes(kind);
  });
}

/** Whether most of a row's cells are words that head columns. It is all that tells one table of text from the next. */
export function hasUsualNames({ cells }: GridRow): boolean {
  const filled = cells.filter(Boolean);
  return filled.filter((cell) => USUAL_NAME.test(cell)).length > filled.length / 2;
}

/** Whether a column could hold what its rows are known by: words, ids or dates, and no amounts. */
export function holdsKeys(rows: GridRow[], column: number): boolean {
  return !["figure", "none", "truth"].includes(kindBelow(rows, column));
}

/** "Owner | Ana" above "Budget | 500" and "Start | 2026-03-04" are fields, and no column has a name. */
export function holdsFields(rows: GridRow[]): boolean {
  const [first, ...rest] = rows;
  if (first?.cells.some((_, column) => rows.every(({ cells }) => cells[column]?.endsWith(":")))) return true;
  if (!first || rows.some(({ cells }) => cells.length > 2)) return false;
  const kind = kindBelow(rest, 1);
  // A glossary's first line is a phrase like the others.
  const isPhrase = ({ cells }: GridRow) => (cells[1] ?? "").split(" ").length > 2;
  return (
    kind === "mixed" || (!isTyped(kind) && rows.every(isPhrase) && !first.cells.some((cell) => USUAL_NAME.test(cell)))
  );
}

/** The unit of figures that rise from column to column, as in "1 year", "2 years", "5 years". Counting is its own. */
function scaleOf({ cells }: GridRow): string | undefined {
  const steps = cells.slice(1).filter(Boolean);
  if (steps.length < 3 || kindOf(cells[0]) === "figure" || !steps.every((cell) => STEP.test(cell))) return undefined;
  const rises = steps.slice(1).map((cell, at) => Number.parseInt(cell, 10) - Number.parseInt(steps[at] ?? "", 10));
  if (rises.some((rise) => rise <= 0)) return undefined;
  return steps[0]?.replace(/^\d+|s$/g, "").replace(/\d+/, "9") || (rises.every((rise) => rise === 1) ? "counting" : "");
}
