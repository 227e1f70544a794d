import { boxAround, sharedWidth, widthOf } from "./boxes.ts";
import { firstWordOf, isBold, isFull, isSameSize, lastWordOf, phrasesOf, readsOn, textOf } from "./lines.ts";
import { countOf } from "./lists.ts";
import type { Paragraph, Part, Table, TableCell } from "./parts.ts";
import { ENDS_SENTENCE } from "./writing.ts";

/** Footnotes, captions and tables that may stand between the halves of a paragraph. */
const MOST_ASIDES = 12;
const CAPTION = /^(fig(ure)?|tab(le|elle)?|abb(ildung)?|chart|exhibit)\.? ?[\dIVX]+\b/i;

/** Mends paragraphs and tables that a column or a page ends in the middle of. What stood between then follows them. */
export function rejoin(regions: Part[][], bodySize: number): Part[] {
  const parts: Part[] = [];
  const isAside = (part: Part) => {
    const [line] = "lines" in part ? part.lines : [];
    return !line || line.size < 0.93 * bodySize || CAPTION.test(textOf(line)) || /^\d+$/.test(textOf(line));
  };
  for (const whole of regions) {
    const recent = parts.slice(-MOST_ASIDES);
    const table = recent.findLast((part) => "rows" in part || !isAside(part));
    const region = joinCell(table, whole[0]) ? whole.slice(1) : whole;
    const [first] = region;
    const rows = first && asTable(first);
    const head = table && asTable(table);
    const isContinued = table && head && rows && (head === table || rows === first) && joinTables(head, rows);
    if (isContinued) parts[parts.lastIndexOf(table)] = head;
    const open = recent.findLast((part) => !isAside(part));
    const next = region.find((part) => !isAside(part));
    const joined =
      (isContinued && first) ||
      (joinParagraphs(open, next, open === parts.at(-1) && next === first) && next) ||
      (joinParagraphs(parts.at(-1), first, false) && first);
    for (const part of region) if (part !== joined) parts.push(part);
  }
  return parts;
}

function joinParagraphs(open: Part | undefined, next: Part | undefined, isAdjacent: boolean): boolean {
  if (!open || !next || "rows" in open || "rows" in next || !runsOn(open, next, isAdjacent)) return false;
  for (const line of next.lines) open.lines.push(line);
  open.column = next.column;
  return true;
}

function runsOn(open: Paragraph, next: Paragraph, isAdjacent: boolean): boolean {
  const [last, first, second] = [open.lines.at(-1), next.lines[0], next.lines[1]];
  if (!last || !first || next.isItem || !isSameSize(last, first) || ENDS_SENTENCE.test(lastWordOf(last))) return false;
  const isWide = widthOf(last) > 8 * last.size;
  if (readsOn(last, first)) return isWide && widthOf(last) > 0.5 * (open.column.right - last.left);
  const isIndented = !!second && first.left > second.left + first.size / 2;
  const isProse = open.lines.length > 1 || second || ENDS_SENTENCE.test(lastWordOf(first));
  const isLikely = isAdjacent || last.page !== first.page || /^\p{Lo}/u.test(firstWordOf(first));
  return (
    !!isProse &&
    isLikely &&
    isWide &&
    !isIndented &&
    isBold(last) === isBold(first) &&
    isFull(last, first, open.column.right)
  );
}

const wordingOf = (row: TableCell[] = []) => row.flatMap((cell) => cell.map(textOf)).join(" ");
const isBoldRow = (row: TableCell[] = []) => countOf(row, (cell) => cell.length) > 1 && row.flat().every(isBold);

/** A row that a page break leaves alone is not known for one until it meets the rest. */
function asTable(part: Part): Table | undefined {
  if ("rows" in part) return part;
  const phrases = part.lines.flatMap((line) => phrasesOf(line));
  if (part.lines.length > 1 || part.isItem || phrases.length < 2) return undefined;
  return { rows: [phrases.map((phrase) => [phrase])], columns: phrases, headerRows: 0 };
}

function joinTables(open: Table, next: Table): boolean {
  const pageOf = (row: TableCell[] = []) => row.flat()[0]?.page;
  const repeated = next.rows.findIndex((row, at) => wordingOf(row) !== wordingOf(open.rows[at]));
  if (repeated < 0 || (repeated === 0 && pageOf(open.rows.at(-1)) === pageOf(next.rows[0]))) return false;
  const places = placesIn(open, next, repeated > 0);
  const hasOwnHeader = repeated === 0 && isBoldRow(next.rows[0]) && !isBoldRow(next.rows[1] ?? open.rows.at(-1));
  if (!places || hasOwnHeader) return false;
  const rows = next.rows.slice(repeated).map((row) => open.columns.map((_, at) => row[places.indexOf(at)] ?? []));
  for (const row of rows.slice(joinRow(open, rows[0]) ? 1 : 0)) open.rows.push(row);
  return true;
}

/** The rest of a single cell looks like a paragraph. */
function joinCell(open: Part | undefined, next: Part | undefined): boolean {
  if (!open || !next || "lines" in open || "rows" in next) return false;
  const edges = boxAround(next.lines);
  const lower = open.columns.map((column) => (sharedWidth(column, edges) > 0 ? next.lines : []));
  return countOf(lower, (cell) => cell.length) === 1 && joinRow(open, lower);
}

/** Adds a row to the last one, if the end of a page cuts a sentence in every cell that goes on overleaf. */
function joinRow({ rows }: Table, lower: TableCell[] = []): boolean {
  const upper = rows.at(-1) ?? [];
  const cuts = lower.flatMap(([first], at) => (first ? { cell: upper[at] ?? [], last: upper[at]?.at(-1), first } : []));
  const isOpen = ({ cell }: { cell: TableCell }) => /\p{L} /u.test(wordingOf([cell]));
  const goesOn = ({ last, first }: (typeof cuts)[number]) =>
    !!last && !ENDS_SENTENCE.test(lastWordOf(last)) && readsOn(last, first);
  const isRest = cuts.length < countOf(upper, (cell) => cell.length) || upper.every((cell) => cell.length > 1);
  if (!isRest || !cuts.every(isOpen) || !cuts.some(goesOn)) return false;
  for (const cell of new Set(lower)) upper[lower.indexOf(cell)]?.push(...cell);
  return true;
}

/** For each column of the second table, its index in the first. A column may be empty on one page, and so unseen. */
function placesIn(open: Table, next: Table, hasSameHeader: boolean): number[] | undefined {
  if (hasSameHeader && open.columns.length === next.columns.length) return next.columns.map((_, at) => at);
  const places = next.columns.map((column) => {
    const overlaps = open.columns.map((other) => sharedWidth(column, other));
    return Math.max(...overlaps) > 0 ? overlaps.indexOf(Math.max(...overlaps)) : -1;
  });
  const isMatch = !places.includes(-1) && new Set(places).size === places.length;
  return isMatch && places.length > open.columns.length / 2 ? places : undefined;
}
