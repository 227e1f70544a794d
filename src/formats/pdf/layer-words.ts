import type { PageWord } from "../page-words.ts";
import type { Glyph, Run } from "./glyphs.ts";
import { heightOf } from "./layout/boxes.ts";
import { runsOf } from "./layout/lists.ts";
import { BULLET, ENDS_UNSPACED, STARTS_UNSPACED } from "./layout/writing.ts";
import { gapBetween, mendedStretches } from "./mend-glyphs.ts";
import { fromTheRight, isMostlyRightToLeft, isRightToLeft } from "./right-to-left.ts";

/** Of the font size, the part above the baseline. Fonts' own figures differ too much to tell lines by. */
const ASCENT = 0.8;
const DROP_CAP = 1.8;
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** Joins a text layer's glyphs into words. */
export function wordsOf(glyphs: Glyph[]): PageWord[] {
  const words: PageWord[] = [];
  for (const stretch of mendedStretches(withVerticalWriting(glyphs))) {
    const marks = findRaisedMarks(stretch);
    const startsWord = (glyph: Glyph, before: Glyph, at: number) =>
      isSpaced(before, glyph) ||
      (at === 1 && BULLET.test(before.text)) ||
      before.run.size > DROP_CAP * glyph.run.size ||
      (marks.size > 0 && marks.has(glyph) !== marks.has(before) && !isExponent(stretch, at, marks));
    const isFromRight = isMostlyRightToLeft(stretch);
    for (const letters of runsOf(stretch, startsWord)) words.push(wordOf(letters, words.length, isFromRight));
  }
  return withDropCaps(words);
}

function isSpaced(before: Glyph, glyph: Glyph): boolean {
  if (glyph.space === "written") return true;
  const gap = gapBetween(before, glyph);
  // The letters of a ligature share one box.
  if (glyph.from < before.from - glyph.run.size / 2) return true;
  if (
    Math.max(glyph.text.charCodeAt(0), before.text.charCodeAt(0)) >= 0xe00 &&
    (ENDS_UNSPACED.test(before.text) || STARTS_UNSPACED.test(glyph.text))
  )
    // A clause is a word here, so that a quote is highlighted closely.
    return gap > 0.6 || (gap < 0.1 && /[。、，！？]/.test(before.text));
  return gap > 0.15 || (glyph.space === "inferred" && gap > -0.15);
}

/** Finds footnote marks and exponents, and writes their digits raised. */
function findRaisedMarks(glyphs: Glyph[]): Set<Glyph> {
  const marks = new Set<Glyph>();
  let base = glyphs.find(({ text }) => !/[\d,*†]/.test(text))?.run;
  if (base && glyphs[0] && glyphs[0].run.size > base.size) base = glyphs[0].run;
  for (const glyph of glyphs) {
    const { size, baseline } = glyph.run;
    const isRaised =
      base && size < 0.87 * base.size && size > 0.45 * base.size && base.baseline - baseline > 0.2 * base.size;
    if (!base || !isRaised) base = glyph.run;
    else if (/[\d,*†]/.test(glyph.text)) {
      marks.add(glyph);
      Object.assign(glyph, { text: RAISED_DIGITS[Number(glyph.text)] ?? glyph.text, run: base });
    }
  }
  return marks;
}

/** "km²" is one word, but search would read "750¹" as 7501. */
function isExponent(glyphs: Glyph[], at: number, marks: Set<Glyph>): boolean {
  const glyph = glyphs[at];
  if (glyph && !marks.has(glyph)) return /[.,;:)\]]/.test(glyph.text);
  const before = glyphs.slice(Math.max(0, at - 3), at).map(({ text, space }) => (space === "none" ? text : ` ${text}`));
  return /(^|\P{L})\p{L}{1,2}$/u.test(before.join(""));
}

function wordOf(glyphs: Glyph[], order: number, isFromRight: boolean): PageWord {
  let [text, from, to, isBold] = ["", Infinity, -Infinity, true];
  for (const glyph of glyphs) {
    text += glyph.text;
    from = Math.min(from, glyph.from);
    to = Math.max(to, glyph.to);
    isBold &&= glyph.run.isBold || !/[\p{L}\d]/u.test(glyph.text);
  }
  const { run } = glyphs.reduce((a, b) => (b.run.size > a.run.size ? b : a));
  const { size, baseline, angle, cos, sin } = run;
  if (isFromRight || /[^ -~]/.test(text))
    text = (isFromRight || glyphs.some(isRightToLeft) ? fromTheRight(glyphs) : text).normalize();
  const [along, across] = [(from + to) / 2, baseline - (ASCENT - 0.5) * size];
  const [x, y] = [along * cos - across * sin, along * sin + across * cos];
  const [width, height] = Math.abs(cos) > Math.abs(sin) ? [to - from, size] : [size, to - from];
  const [left, top] = [Math.round(x - width / 2), Math.round(y - height / 2)];
  const [right, bottom] = [left + Math.round(width), top + Math.round(height)];
  return { text, left, top, right, bottom, order, isBold: isBold && run.isBold, angle };
}

/** A large initial beside the first lines of a paragraph belongs to its first word. */
function withDropCaps(words: PageWord[]): PageWord[] {
  return words.filter((initial, at) => {
    const height = heightOf(initial);
    const isLarge = (near: PageWord | undefined) => !!near && height > DROP_CAP * heightOf(near);
    if (initial.text.length > 1 || initial.angle || !/\p{Lu}/u.test(initial.text)) return true;
    if (!isLarge(words[at + 1]) && !isLarge(words[at - 1])) return true;
    const [rest] = words
      .filter((word) => isLarge(word) && word.bottom > initial.top && word.bottom < initial.bottom)
      .filter((word) => Math.abs(word.left - initial.right) < heightOf(word))
      .sort((a, b) => a.top - b.top);
    if (rest) Object.assign(rest, { text: initial.text + rest.text, left: initial.left });
    return !rest;
  });
}

/** Chinese or Japanese that runs down the page is laid out as if its lines were turned. */
function withVerticalWriting(glyphs: Glyph[]): Glyph[] {
  const isBelow = (glyph: Glyph, before: Glyph) =>
    Math.abs(glyph.from + glyph.to - before.from - before.to) < glyph.run.size &&
    Math.abs(glyph.middle - before.middle - glyph.run.size) < 0.6 * glyph.run.size;
  if (!glyphs.some(({ text }) => text.charCodeAt(0) >= 0x3000)) return glyphs;
  return runsOf(glyphs, (glyph, before) => glyph.run.angle !== 0 || !isBelow(glyph, before)).flatMap((column) => {
    const [first] = column;
    if (!first || column.length < 3 || !STARTS_UNSPACED.test(first.text)) return column;
    const { size } = first.run;
    const baseline = (ASCENT - 0.5) * size - (first.from + first.to) / 2;
    const run: Run = { ...first.run, angle: 90, cos: 0, sin: 1, baseline };
    return column.map((glyph) => ({ ...glyph, run, from: glyph.middle - size / 2, to: glyph.middle + size / 2 }));
  });
}
