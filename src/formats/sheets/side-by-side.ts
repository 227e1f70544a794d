import { FIGURE } from "../table-header.ts";
import { holdsKeys, isLabelRow } from "./cell-kinds.ts";
import { columnsOf, filledIn, type GridRow, withoutEmptyEnd } from "./grid.ts";

const SAMPLE = 20;
const TOTAL = /^(?:(?:grand |sub-?)?total|vat|tax|summe|gesamt\w*|mwst)\b|^[合小]計/i;

/** The columns between two empty ones, the first row with several values in them, and the rows of that kind below. */
interface Strip {
  from: number;
  hasTitle: boolean;
  /** Of every row with anything in these columns. */
  numbers: Set<number>;
  header?: GridRow;
  records: GridRow[];
}

/** The rows of each table that stands beside another. An empty column alone parts none: people leave those anywhere. */
export function sidesOf(rows: GridRow[]): GridRow[][] | undefined {
  const columns = columnsOf(rows);
  const starts = columns.filter((column, at) => columns[at - 1] !== column - 1);
  if (starts.length < 2) return undefined;
  const strips = starts.map((from, at) => stripOf(rows, from, starts[at + 1] ?? Number.POSITIVE_INFINITY));
  const cuts = [0];
  let left: Strip | undefined;
  for (const strip of strips.filter(({ records }) => records.length > 0)) {
    if (left && !standsApart(left, strip)) continue;
    if (left) cuts.push(strip.from);
    left = strip;
  }
  return cuts.length > 1 ? cuts.map((from, at) => between(rows, from, cuts[at + 1])) : undefined;
}

function between(rows: GridRow[], from: number, to?: number): GridRow[] {
  return rows.flatMap(({ number, cells: all, spans }) => {
    const cells = withoutEmptyEnd(all.slice(from, to));
    if (cells.length === 0) return [];
    const own = [...(spans ?? [])].filter(([first]) => cells[first - from]);
    const moved = new Map(own.map(([first, last]) => [first - from, last - from]));
    return moved.size > 0 ? { number, cells, spans: moved } : { number, cells };
  });
}

function stripOf(rows: GridRow[], from: number, to: number): Strip {
  const own = between(rows, from, to);
  const [header, ...records] = own.filter((row) => filledIn(row) > 1);
  return { from, hasTitle: own[0] !== header, numbers: new Set(own.map(({ number }) => number)), header, records };
}

/** A table of its own has a header and keys, and differs from its neighbour in start or length, or mirrors it. */
function standsApart(left: Strip, right: Strip): boolean {
  const { header, records } = right;
  if (!header || !left.header || !isLabelRow(header) || !holdsKeys(records.slice(0, SAMPLE), 0)) return false;
  if (header.cells[0] === left.header.cells[0]) return true;
  const [own, theirs] = [records.filter(isNoTotal), left.records.filter(isNoTotal)];
  // Two names over the halves of one table look like titles too.
  if (left.hasTitle && right.hasTitle) return own.length !== theirs.length || [own, theirs].every(haveFigures);
  if (!left.numbers.has(header.number)) return records[0]?.number !== left.header.number;

  const isAlone = ({ number }: GridRow) => !left.numbers.has(number);
  // Where the left goes on further down, its empty cells only stand for those above.
  if (own.some(isAlone)) return own.slice(own.findIndex(isAlone)).every(isAlone) && isFull(left.header, theirs);
  return isFull(header, own) && theirs.length > own.length + 1;
}

const isNoTotal = ({ cells }: GridRow) => !TOTAL.test(cells.find(Boolean) ?? "");
const haveFigures = (rows: GridRow[]) => rows[0]?.cells.some((cell) => FIGURE.test(cell));

/** Every row has a key of its own and every value, unlike columns that are filled in now and then. */
function isFull(header: GridRow, records: GridRow[]): boolean {
  const keys = new Set(records.map(({ cells }) => cells[0]).filter((key = "") => /\p{L}/u.test(key)));
  const isWhole = (row: GridRow, at: number) =>
    row.number === header.number + at + 1 && filledIn(row) === filledIn(header);
  return records.length > 1 && keys.size === records.length && records.every(isWhole);
}
