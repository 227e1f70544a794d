import { boxAround, centreOf, type Span, widthOf } from "./boxes.ts";
import { firstWordOf, isSameSize, type Line, lastWordOf, leadingOf, lineOf, phrasesOf, readsOn } from "./lines.ts";
import { BULLET, COUNTER, ENDS_SENTENCE } from "./writing.ts";

/** The part of a line on one side of a channel. */
export interface Half extends Line {
  /** The phrase next to the channel. */
  nearest: Line;
  /** Whether it carries on a sentence from the half above. */
  isWrapped: boolean;
}

/** A line that a channel runs through. */
export interface Row {
  at: number;
  line: Line;
  halves: [left: Half | undefined, right: Half | undefined];
  /** Whether a sentence runs from above this row to it, or past it. */
  isTied: boolean;
}

const NARROWEST_PROSE = 9;

export function rowsAlong(channel: Span, lines: Line[], start: number): Row[] {
  const centre = (channel.left + channel.right) / 2;
  const rows = lines.map((line, at): Row => ({ at: start + at, line, halves: [undefined, undefined], isTied: false }));
  for (const side of [0, 1]) {
    let above: { half: Half; phrases: Line[]; at: number } | undefined;
    rows.forEach((row, at) => {
      const words = row.line.words.filter((word) => centreOf(word) > centre === (side === 1));
      if (words.length === 0) return;
      const line = lineOf(words, row.line.page);
      const phrases = phrasesOf(line);
      const wasWrapped = above?.half.isWrapped ?? false;
      const isWrapped = phrases.some((phrase) => above?.phrases.some((upper) => wraps(upper, phrase, wasWrapped)));
      if (above && isWrapped) for (const tied of rows.slice(above.at + 1, at + 1)) tied.isTied = true;
      const half = { ...line, isWrapped, nearest: phrases.at(side - 1) ?? line };
      row.halves[side] = half;
      above = { half, phrases, at };
    });
  }
  return rows;
}

function wraps(upper: Line, lower: Line, isInParagraph: boolean): boolean {
  const { size } = upper;
  const isBelow = Math.abs(upper.left - lower.left) < 3 * size || Math.abs(centreOf(upper) - centreOf(lower)) < size;
  if (!isBelow || leadingOf(upper, lower) > 1.4 || !isSameSize(upper, lower)) return false;
  const first = firstWordOf(lower);
  if (BULLET.test(first) || COUNTER.test(first) || upper.right < lower.right - 5 * size) return false;
  const isWide = widthOf(upper) > NARROWEST_PROSE * size;
  if (readsOn(upper, lower)) return isWide || upper.words.length > 1;
  if (!isWide || ENDS_SENTENCE.test(lastWordOf(upper))) return false;
  const isJustified = upper.words.length > 4 && Math.abs(upper.right - lower.right) < 0.05 * size;
  const hasNoCapitals = /^\p{Lo}/u.test(first) && upper.right > lower.right - 2 * size;
  return isInParagraph || isJustified || hasNoCapitals;
}

export function sidesOf(rows: Row[]): [left: Half[], right: Half[]] {
  return [rows.flatMap(({ halves }) => halves[0] ?? []), rows.flatMap(({ halves }) => halves[1] ?? [])];
}

export function hasBothSides(rows: Row[]): boolean {
  return sidesOf(rows).every((side) => side.length > 0);
}

export function isProse(side: Half[]): boolean {
  const wrapped = side.filter((half) => half.isWrapped);
  return wrapped.length >= Math.max(2, side.length / 4) && isWide(side);
}

export function isWide(side: Half[]): boolean {
  return widthOf(boxAround(side.map((half) => half.nearest))) > NARROWEST_PROSE * (side[0]?.size ?? 0);
}
