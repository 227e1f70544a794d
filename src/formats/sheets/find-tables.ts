import { compare, hasUsualNames, holdsFields, isLabelRow } from "./cell-kinds.ts";
import { columnsOf, filledIn, type GridRow, withoutEmptyEnd } from "./grid.ts";
import { sidesOf } from "./side-by-side.ts";
import { namesOf, standsOver } from "./stacked-headers.ts";

/** Rows looked at to tell what a column holds. */
const SAMPLE = 20;
/** "Exported by | Ana" and the like, above a table. */
const MOST_NOTES = 12;
const MOST_STACKED = 3;

export interface Table {
  /** Absent where the first row is a record like the others. */
  header?: GridRow;
  rows: GridRow[];
}

/** A line of text outside any table, or a table. */
export type Region = { note: GridRow } | Table;

/** Tells a sheet's tables from each other, and from the titles and notes around them. */
export function regionsOf(rows: GridRow[]): Region[] {
  return (sidesOf(rows) ?? [rows]).flatMap(stackedIn);
}

function stackedIn(rows: GridRow[]): Region[] {
  const runs = runsOf(rows);
  return runs.flatMap((run, at) => {
    // A wider table above or below hides the gap between two others.
    const sides = runs.length > 1 && sidesOf(run);
    if (sides) return sides.flatMap(stackedIn);
    const start = run.findIndex((row) => !isLone(row));
    if (start < 0) return run.map((note) => ({ note }));
    const left = leftOf(run.slice(start, start + SAMPLE));
    // A last row with one value in a later column is still a record.
    const end = run.findLastIndex((row) => !isLone(row) || row.cells.length > left + 1) + 1;
    const body = run.slice(start, end);
    const next = runs[at + 1];
    if (next && isPreamble(body, next)) return run.map((note) => ({ note }));

    const notes = run.slice(0, start);
    const [above, below] = [notes.at(-1), body[0]];
    // One merged cell over some of the columns is part of the header.
    if (above?.spans && below && above.cells.length > left + 1 && standsOver(above, below))
      body.unshift(...notes.splice(-1));
    return [...notes.map((note) => ({ note })), tableOf(body), ...run.slice(end).map((note) => ({ note }))];
  });
}

const isLone = (row: GridRow) => filledIn(row) < 2;
const leftOf = (rows: GridRow[]) => Math.min(...rows.map(({ cells }) => Math.max(0, cells.findIndex(Boolean))));
const widthOf = (rows: GridRow[]) => columnsOf(rows).length;

/** Cuts the rows before each header but the first. Lone cells stay with the rows above them. */
function runsOf(rows: GridRow[]): GridRow[][] {
  const followsGap = (at: number) => (rows[at]?.number ?? 0) - (rows[at - 1]?.number ?? 0) > 1;
  const records = rows.map((row, at) => (isLone(row) ? -1 : at)).filter((at) => at >= 0);
  // In a double-spaced sheet a gap means nothing.
  const gapsTell = records.slice(1).filter(followsGap).length <= records.length / 2;
  const isSetApart = (place: number) => {
    const at = records[place] ?? 0;
    return records[place - 1] !== at - 1 || (gapsTell && followsGap(at));
  };
  const recordsAt = (from: number, to: number) => records.slice(from, to).flatMap((at) => rows[at] ?? []);

  const cuts = [0];
  let opening = 0;
  for (let place = 1; place < records.length - 1; place++) {
    const isEarly = place - opening <= MOST_NOTES;
    const row = rows[records[place] ?? 0];
    if (!row || !(isEarly || isSetApart(place)) || !isLabelRow(row)) continue;
    let end = place + 2;
    while (end < Math.min(records.length, place + SAMPLE) && !isSetApart(end)) end++;
    const [above, below] = [recordsAt(opening, Math.min(place, opening + SAMPLE)), recordsAt(place + 1, end)];
    if (!opensTable(row, above, below, isSetApart(place))) continue;
    cuts.push(records[place] ?? 0);
    opening = place;
  }
  return cuts.map((cut, at) => rows.slice(cut, cuts[at + 1]));
}

/** A gap alone opens no table, since people leave empty rows anywhere. */
function opensTable(row: GridRow, above: GridRow[], below: GridRow[], isSetApart: boolean): boolean {
  const [header, previous] = [above[0], above.at(-1)];
  if (!header || !previous || isSame(row, header)) return false;
  if (above.length <= MOST_STACKED && standsOver(previous, row)) return false;
  const { names, values } = compare(row, below);
  if (values > 0) return false;
  const [ownWidth, widthAbove] = [filledIn(row), widthOf(above)];
  if (ownWidth > widthAbove && (names > 0 || widthAbove === 2 || ownWidth > widthAbove + 1)) return true;
  if (!isSetApart || above.length < 2) return false;
  if (above.slice(1).some(({ cells }) => cells.some((cell, column) => cell && cell === row.cells[column])))
    return false;
  const sharesName = row.cells.some((cell, column) => cell && cell === header.cells[column]);
  const endsEarlier = above.every(({ cells }) => [row, ...below].every((one) => one.cells.length < cells.length));
  // Column names are written alike, and "Legal | to be agreed" is a record.
  const isUniform = [/^\p{Lu}/u, /^\p{Ll}/u].some((initial) => !row.cells.some((cell) => initial.test(cell)));
  return names > (isUniform ? 0 : 1) || sharesName || hasUsualNames(row) || (endsEarlier && below.length > 1);
}

function isPreamble(body: GridRow[], next: GridRow[]): boolean {
  const [first, ...rest] = body;
  if (!first || body.length > MOST_NOTES || widthOf(body) >= widthOf(next.slice(0, SAMPLE))) return false;
  return (
    rest.length === 0 || (body.every((row) => filledIn(row) <= 2) && (rest.length < 2 || !isHeader(first, rest, 1)))
  );
}

/** A first row names the columns, unless it is like the rows below. `least` columns must show that it does. */
function isHeader(row: GridRow, below: GridRow[], least = 0): boolean {
  const { names, values } = compare(row, below);
  return names >= Math.max(values, least) && !holdsFields([row, ...below]);
}

function tableOf(body: GridRow[]): Table {
  const columns = columnsOf(body);
  const hasEmptyColumns = columns.length <= (columns.at(-1) ?? 0);
  const packed = (row: GridRow): GridRow =>
    hasEmptyColumns ? { ...row, cells: withoutEmptyEnd(columns.map((column) => row.cells[column] ?? "")) } : row;

  const stack = body.slice(0, 1);
  for (const row of body.slice(1, Math.min(MOST_STACKED, body.length - 1))) {
    const upper = stack.at(-1);
    if (!upper || !isLabelRow(row) || !standsOver(upper, row)) break;
    if (compare(row, body.slice(stack.length + 1, SAMPLE)).values > 0) break;
    stack.push(row);
  }
  const [first] = stack;
  const rows = body.slice(stack.length).filter((row) => !stack.some((header) => isSame(row, header)));
  const sample = rows.slice(0, SAMPLE).filter((row) => !isLone(row));
  if (!first || (stack.length === 1 && !isHeader(packed(first), sample.map(packed)))) return { rows: body.map(packed) };
  return { header: packed({ number: first.number, cells: namesOf(stack) }), rows: rows.map(packed) };
}

function isSame(a: GridRow, b: GridRow): boolean {
  return a.cells.length === b.cells.length && a.cells.every((cell, column) => cell === b.cells[column]);
}
