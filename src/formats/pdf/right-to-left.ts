import type { Glyph } from "./glyphs.ts";
import { countOf, runsOf } from "./layout/lists.ts";
import { RIGHT_TO_LEFT } from "./layout/writing.ts";

const LAM_ALEF = /^\u0644[\u0622\u0623\u0625\u0627]/;

export const isRightToLeft = ({ text }: Glyph): boolean => text.charCodeAt(0) >= 0x590 && RIGHT_TO_LEFT.test(text);

export function isMostlyRightToLeft(glyphs: Glyph[]): boolean {
  const count = countOf(glyphs, isRightToLeft);
  return count > 0 && count > countOf(glyphs, ({ text }) => /\p{L}/u.test(text)) / 2;
}

/** PDFium guesses at the logical order, and programs write such text in either. Only the positions are certain. */
export function fromTheLeft(glyphs: Glyph[]): Glyph[] {
  const ligatures = runsOf(glyphs, (glyph, before) => glyph.from !== before.from || glyph.to !== before.to);
  const whole = ligatures.flatMap((letters): Glyph[] => {
    const [first] = letters;
    const texts = letters.map(({ text }) => text);
    // PDFium reverses the letters of a ligature too, unless it has a code point of its own.
    if (letters.every(isRightToLeft) && !LAM_ALEF.test(texts.join(""))) texts.reverse();
    return first ? [{ ...first, text: texts.join(""), space: "none" }] : [];
  });
  const { marks = [], bases = [] } = Object.groupBy(whole, ({ text }) => (/^\p{M}+$/u.test(text) ? "marks" : "bases"));
  bases.sort((a, b) => a.from + a.to - b.from - b.to);
  for (const mark of marks) {
    const isUnder = ({ from }: Glyph) => from <= (mark.from + mark.to) / 2;
    const base = bases.findLast(isUnder) ?? bases[0];
    if (!base) continue;
    Object.assign(base, {
      text: base.text + mark.text,
      from: Math.min(base.from, mark.from),
      to: Math.max(base.to, mark.to),
    });
  }
  return bases;
}

/** Reads a word from the right. Numbers and Latin letters in it keep their order. */
export function fromTheRight(glyphs: Glyph[]): string {
  const runsRight = (glyph: Glyph) => /^[\p{L}\p{N}\p{Sc}%]/u.test(glyph.text) && !isRightToLeft(glyph);
  const pieces = runsOf(glyphs, (glyph, before) => isRightToLeft(glyph) || isRightToLeft(before)).flatMap((run) => {
    const [first, last] = [run.findIndex(runsRight), run.findLastIndex(runsRight)];
    return runsOf(run, (_glyph, _before, at) => at <= first || at > last);
  });
  const text = pieces
    .reverse()
    .flatMap((piece) => piece.map(({ text }) => text))
    .join("");
  // A bracket may be named for its shape or for its meaning.
  return text.replace(/^\)(?=[\p{L}\d])/u, "(").replace(/(?<=[\p{L}\d])\((?=\p{P}*$)/u, ")");
}
