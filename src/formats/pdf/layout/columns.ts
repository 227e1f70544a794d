import type { Box } from "../../page-words.ts";
import { type Half, hasBothSides, isProse, isWide, type Row, rowsAlong, sidesOf } from "./band.ts";
import { boxAround, centreOf, middleOf, widthOf } from "./boxes.ts";
import { channelsIn } from "./channels.ts";
import { firstWordOf, isBold, isRuledOff, type Line, lastWordOf, leadingOf, linesOf, textOf } from "./lines.ts";
import { between, countOf, runsOf, shareOf } from "./lists.ts";
import { AMOUNT, BULLET, COUNTER, FIGURE } from "./writing.ts";
import { freshStarts, isWrittenByCell, isWrittenNext, ordersOf } from "./written-order.ts";

/** Cuts within cuts, and channels tried for each. They bound the time that a map or a chart takes. */
const DEEPEST = 12;
const MOST_CHANNELS = 30;
/** More lines than a table's cell commonly has. */
const TALL = 12;

/** Cuts lines into regions of one column each, in reading order. Tables stay whole. */
export function regionsOf(lines: Line[], rules: Box[], depth = 0): Line[][] {
  let best: Row[] = [];
  for (const channel of depth < DEEPEST ? channelsIn(lines).slice(0, MOST_CHANNELS) : []) {
    if (channel.end - channel.start <= best.length) break;
    const rows = rowsAlong(channel, lines.slice(channel.start, channel.end), channel.start);
    const columns = columnsByOrder(rows) ?? columnsByShape(rows, rules);
    if (columns.length > best.length) best = columns;
  }
  const [first] = best;
  if (!first) return lines.length > 0 ? [lines] : [];
  const sides = sidesOf(best).map((side) => side.flatMap((half) => half.words));
  const columns = sides.map((words) => linesOf(words, first.line.page));
  return [lines.slice(0, first.at), ...columns, lines.slice(first.at + best.length)].flatMap((part) =>
    regionsOf(part, rules, depth + 1),
  );
}

/** Most programs write one column after the other, and a table row by row. The reverse proves nothing. */
function columnsByOrder(rows: Row[]): Row[] | undefined {
  const orders = (halves: (Half | undefined)[]) => halves.flatMap((half) => half?.nearest.words[0]?.order ?? []);
  const isFresh = freshStarts(rows.map((row) => ordersOf(row.line)));
  // The last lines of a cell on the right follow all else, but start nothing.
  const sections = runsOf(rows, (row, _, at) => !!isFresh[at] && (!!row.halves[0] || isFresh[at + 1] === false));
  const records = sections.filter((section, at) =>
    [at - 1, at + 1].some((near) => isRecordBeside(section, sections[near] ?? [])),
  );
  const inColumns = sections.filter((section) => {
    if (records.includes(section) || !standSideBySide(section)) return false;
    // The stretched spaces of a justified cell are no gutter.
    if (section.length < 4 && section.some(({ halves: [a, b] }) => a && b && isWrittenNext(a, b))) return false;
    const [left = [], right = []] = sidesOf(section).map((side) => orders(side));
    const last = left.toSorted((a, b) => a - b).at(-1 - Math.floor(left.length / 8)) ?? Infinity;
    if (shareOf(right, (order) => order > last) < 0.85) return false;
    const isText = (side: Half[]) => isList(side) || ((isWide(side) || isTitled(side)) && !isLabelsOrFigures(side));
    return !isPaired(section) || sidesOf(section).every(isText);
  });
  if (inColumns.length > 0) return withoutMargins(tallestOf(inColumns), []);
  return records.filter((record) => record.length > 2).flat().length > rows.length / 2 ? [] : undefined;
}

/** Rows of one table have their cells in line, which two addresses above a table have not. */
function isRecordBeside(rows: Row[], others: Row[]): boolean {
  const [first, last] = [rows[0]?.line.size ?? 0, rows.at(-1)?.line.size ?? 0];
  const hasHeading = rows.length > 3 && first > 1.1 * last;
  if (hasHeading || !hasBothSides(rows) || !hasBothSides(others)) return false;
  if (rows.length >= (others.length > TALL / 3 ? 2 * TALL : TALL)) return false;
  const cellOf = (section: Row[]) => boxAround(sidesOf(section)[1].map((half) => half.nearest));
  const [a, b] = [cellOf(rows), cellOf(others)];
  const offsets = [a.left - b.left, centreOf(a) - centreOf(b), a.right - b.right];
  return rows.length < 3 || offsets.some((offset) => Math.abs(offset) < first);
}

/** A few lines under a title, such as "Bill to". */
function isTitled([title, ...rest]: Half[]): boolean {
  const standsOut = (line: Line) => isBold(line) || lastWordOf(line).endsWith(":");
  const isAddress = rest.length < TALL / 2 && shareOf(rest, (half) => half.nearest.words.length > 1) >= 0.5;
  return !!title && isAddress && standsOut(title) && !rest.slice(1).some(standsOut);
}

function isList(side: Half[]): boolean {
  return shareOf(side, (half) => half.words.length > 1 && BULLET.test(firstWordOf(half))) >= 0.5;
}

function columnsByShape(band: Row[], rules: Box[]): Row[] {
  const rows = withoutMargins(band, rules);
  if (isNumbered(rows)) return rows;
  const pieces = runsOf(
    rows,
    ({ line, isTied }, above) => isRuledOff(above.line, line, rules) || (!isTied && leadingOf(above.line, line) > -0.1),
  );
  if (arePanels(rows, pieces)) return rows;
  // Three records in a row are a table, which may stand above or below columns and share their gutter.
  const stretches = runsOf(
    pieces.filter(hasBothSides).map((piece) => ({ piece, isRecord: isRecord(piece, rules) })),
    (next, previous) => next.isRecord !== previous.isRecord,
  );
  const tables = stretches
    .filter((stretch) => stretch[0]?.isRecord && (stretch.length > 2 || (stretch.length > 1 && stretches.length === 1)))
    .map((stretch) => new Set(stretch.flatMap(({ piece }) => piece)));
  const isInTable = (row: Row) => tables.some((table) => table.has(row));
  const rest = runsOf(rows, (row, above) => isInTable(row) || isInTable(above));
  const columns = withoutMargins(tallestOf(rest), rules);
  if (!standSideBySide(columns) || (columns.length < TALL && countOf(rows, isInTable) > columns.length)) return [];
  const sides = sidesOf(columns);
  const isTabular = isPaired(columns) || sides.some(isLabelsOrFigures);
  const hasCells = columns.length < TALL && isWrittenByCell(columns.map((row) => row.line));
  return sides.every(isProse) || !(isTabular || hasCells) ? columns : [];
}

function tallestOf(bands: Row[][]): Row[] {
  return bands.reduce((a, b) => (b.length > a.length ? b : a), []);
}

/** Leaves out the few lines above or below the columns that the gutter passes by chance, such as authors' names. */
function withoutMargins(rows: Row[], rules: Box[]): Row[] {
  const blocks = runsOf(
    rows,
    ({ line, isTied }, above) => !isTied && (leadingOf(above.line, line) > 1.5 || isRuledOff(above.line, line, rules)),
  );
  const isBody = (block: Row[]) => block.length > 4 || sidesOf(block).some(isProse);
  const start = blocks.findIndex(isBody);
  const end = blocks.findLastIndex(isBody) + 1;
  const body = blocks.slice(start, end).flat();
  const columns = start >= 0 && standSideBySide(body) ? body : rows;
  // No column ends in a heading.
  const [above, last] = columns.slice(-2).map((row) => row.line);
  const isHeading = above && last && leadingOf(above, last) > 0.5 && (last.size > 1.1 * above.size || isBold(last));
  return isHeading && !columns.at(-1)?.halves[1] ? columns.slice(0, -1) : columns;
}

function standSideBySide(rows: Row[]): boolean {
  const [left, right] = sidesOf(rows);
  if (left.length < 2 || right.length < 2) return false;
  const isMarker = ({ nearest }: Half) => [BULLET, COUNTER].some((marker) => marker.test(textOf(nearest)));
  const overlaps = between(rows, (above, { line }) => leadingOf(above.line, line) < 0).includes(true);
  return (overlaps || rows.some(({ halves }) => halves.every(Boolean))) && shareOf(left, isMarker) < 0.5;
}

/** Whether nearly every line of the shorter side shares its baseline with one of the other. */
function isPaired(rows: Row[]): boolean {
  const pairs = countOf(rows, ({ halves: [a, b] }) => a && b && Math.abs(a.bottom - b.bottom) < 0.3 * a.size);
  return pairs >= 0.75 * Math.min(...sidesOf(rows).map((side) => side.length));
}

function isLabelsOrFigures(side: Half[]): boolean {
  const isCell = (line: Line) =>
    lastWordOf(line).endsWith(":") || AMOUNT.test(lastWordOf(line)) || FIGURE.test(textOf(line));
  return shareOf(side, (half) => isCell(half.nearest)) > 0.5;
}

/** Court papers and drafts count their lines in the margin. */
function isNumbered(rows: Row[]): boolean {
  const [left, right] = sidesOf(rows);
  const steps = between(left, (a, b) => Number(textOf(b)) - Number(firstWordOf(a)));
  const isCounted = steps.length >= TALL && steps.every((step) => step === 1);
  return isCounted && isProse(right) && shareOf(right, (half) => half.nearest.right === half.right) > 0.8;
}

/** Two halves of one width, as in a leaflet, whose lines are often not level. In a table, all cells of a row are. */
function arePanels(rows: Row[], pieces: Row[][]): boolean {
  const shared = pieces.filter(hasBothSides);
  const uneven = countOf(shared, (piece) => !isLevel(piece));
  return (
    uneven > Math.max(1, shared.length / 5) && isEven(rows) && sidesOf(rows).every(isWide) && standSideBySide(rows)
  );
}

function isEven(rows: Row[]): boolean {
  const [left = 0, right = 0] = sidesOf(rows).map((side) => widthOf(boxAround(side)));
  return Math.abs(left - right) < 0.2 * left;
}

function isLevel(rows: Row[]): boolean {
  const [left, right] = sidesOf(rows);
  const [a, b] = [boxAround(left), boxAround(right)];
  const offsets = [a.top - b.top, middleOf(a) - middleOf(b), a.bottom - b.bottom];
  return offsets.some((offset) => Math.abs(offset) < 0.3 * (left[0]?.size ?? 0));
}

function isRecord(rows: Row[], rules: Box[]): boolean {
  const sides = sidesOf(rows);
  if (!isLevel(rows)) return false;
  if (sides.some((side) => side.length <= 2)) return true;
  const both = boxAround(sides.flat());
  const below = both.bottom + 1.2 * (rows[0]?.line.size ?? 0);
  const isRuled = isRuledOff(both, { ...both, top: below, bottom: below }, rules);
  const isOneCell = (side: Half[]) => countOf(side, (half) => !half.isWrapped) <= 1;
  return rows.length < TALL && (isRuled || (!isEven(rows) && sides.every(isOneCell)));
}
