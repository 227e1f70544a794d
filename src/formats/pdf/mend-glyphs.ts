import type { Glyph } from "./glyphs.ts";
import { medianOf, runsOf } from "./layout/lists.ts";
import { fromTheLeft, isRightToLeft } from "./right-to-left.ts";

const COMBINING = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";
const ACCENTS = new Map([..."`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛"].map((accent, at) => [accent, COMBINING.charAt(at)]));
/** Dots that lead to a page number, blanks to write on, and lines typed as dashes. */
const FILLERS = "._-=·…─";
const SHORTEST_FILLER = 5;

export const gapBetween = (before: Glyph, glyph: Glyph): number => (glyph.from - before.to) / glyph.run.size;

export function isOnLineOf(before: Glyph, { run }: Glyph): boolean {
  const rise = Math.abs(run.baseline - before.run.baseline);
  return run.angle === before.run.angle && rise < 0.6 * Math.max(run.size, before.run.size);
}

/** Cuts the glyphs into stretches on one line, each from the left, and undoes what was done for looks. */
export function mendedStretches(glyphs: Glyph[]): Glyph[][] {
  return runsOf(glyphs, (glyph, before) => !isOnLineOf(before, glyph)).map((stretch) => {
    const mended = withoutFillers(stretch.some(isRightToLeft) ? fromTheLeft(stretch) : withAccents(stretch));
    closeLetterSpacing(mended);
    return mended;
  });
}

/** TeX draws an accent as a glyph of its own, over the letter. */
function withAccents(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((accent, at) => {
    const mark = ACCENTS.get(accent.text);
    if (!mark) return true;
    const centre = (accent.from + accent.to) / 2;
    const after = glyphs[at + 1];
    const base = [after, ...glyphs.slice(Math.max(0, at - 40), at).reverse()].find(
      (glyph) => glyph && glyph.from < centre && centre < glyph.to && /\p{L}/u.test(glyph.text),
    );
    if (!base) return true;
    base.text = (base.text.replace("ı", "i") + mark).normalize();
    if (after && base === after) after.space = accent.space;
    else if (after?.space === "inferred") after.space = "none";
    return false;
  });
}

function withoutFillers(glyphs: Glyph[]): Glyph[] {
  const isFiller = (glyph: Glyph) => FILLERS.includes(glyph.text);
  if (!glyphs.some((glyph, at) => at >= SHORTEST_FILLER - 1 && glyphs[at - 1]?.text === glyph.text && isFiller(glyph)))
    return glyphs;
  return runsOf(glyphs, (glyph, before) => glyph.text !== before.text || gapBetween(before, glyph) > 1)
    .filter((run) => run.length < SHORTEST_FILLER || !run.every(isFiller))
    .flat();
}

/** In "A N N U A L  R E P O R T", only a gap wider than the others is a space. */
function closeLetterSpacing(glyphs: Glyph[]): void {
  const close = (start: number, end: number) => {
    const run = glyphs.slice(start, end);
    if (run.filter(({ text }) => /[\p{Lu}\p{Ll}]/u.test(text)).length < Math.max(4, run.length / 2)) return;
    const gaps = run.map((glyph, at) => gapBetween(run[at - 1] ?? glyph, glyph));
    const usual = medianOf(gaps.slice(1));
    run.forEach((glyph, at) => {
      const before = run[at - 1];
      if (!before) return;
      if ((gaps[at] ?? 0) > usual + 0.16) glyph.space = "written";
      else Object.assign(glyph, { space: "none", from: before.to });
    });
  };
  let start = 0;
  for (let at = 1; at <= glyphs.length; at++) {
    const [before, glyph] = [glyphs[at - 1], glyphs[at]];
    const gap = before && glyph ? gapBetween(before, glyph) : 0;
    if (gap > 0.09 && gap < (at - start > 3 ? 1.5 : 0.65)) continue;
    // The first and last glyph may belong to ordinary words on either side.
    const isApart = (index: number) => index === 0 || index === glyphs.length || glyphs[index]?.space !== "none";
    if (at - start >= 4 && isApart(start) && isApart(at)) close(start, at);
    start = at;
  }
}
