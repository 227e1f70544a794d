import { isBold, isScanned, type Line, lastWordOf, textOf } from "./lines.ts";
import type { Paragraph } from "./parts.ts";
import { BULLET } from "./writing.ts";

const LONGEST_HEADING = 160;
const DEEPEST_LEVEL = 6;

/** An entry of the file's outline. */
export interface Bookmark {
  title: string;
  level: number;
}

/** The size that most of the text has. */
export function bodySizeOf(lines: Line[]): number {
  let rest = lines.reduce((sum, line) => sum + line.words.length, 0) / 2;
  const middle = lines
    .toSorted((a, b) => a.size - b.size)
    .find((line) => {
      rest -= line.words.length;
      return rest <= 0;
    });
  return middle?.size ?? 1;
}

/** The level of each paragraph that is a heading: by the outline, or else by how its size ranks. */
export function findHeadings(
  paragraphs: Paragraph[],
  bodySize: number,
  bookmarksOn: (page: number) => Bookmark[],
): Map<Paragraph, number> {
  const boldCount = paragraphs.reduce(
    (sum, { lines }) => sum + lines.reduce((n, line) => n + (isBold(line) ? 1 : -1), 0),
    0,
  );
  const found = paragraphs.flatMap((paragraph) => {
    const { lines } = paragraph;
    const [line] = lines;
    const text = lines.length <= 3 ? lines.map(textOf).join(" ") : "";
    if (!line || text.length > LONGEST_HEADING || !/\p{L}.*\p{L}/u.test(text) || BULLET.test(text.charAt(0))) return [];
    const level = bookmarksOn(line.page).find(({ title }) => lettersOf(title) === lettersOf(text))?.level;
    const scale = line.size / bodySize;
    const isPhrase = !/[.,;。]$/.test(lastWordOf(lines.at(-1) ?? line));
    const isLarge = scale > (isScanned(line) || !isPhrase ? 1.4 : 1.15);
    // "Total 821.14" is bold too, and must stay quotable.
    const isStrong =
      boldCount <= 0 && scale > 0.95 && isPhrase && lines.every(isBold) && !/\d[.,]\d\d$|: \S/.test(text);
    return level || isLarge || isStrong
      ? { paragraph, level, step: Math.round(scale * (isScanned(line) ? 2 : 10)) / (isScanned(line) ? 2 : 10) }
      : [];
  });
  const steps = [...new Set(found.map(({ step }) => step))].sort((a, b) => b - a);
  // Headings of one size are of one level, whether or not the outline lists them.
  const listed = new Map(
    found.flatMap(({ step, level }): [number, number][] => (level ? [[step, level]] : [])).reverse(),
  );
  let previous = 0;
  const levels = new Map<number, number>();
  for (const step of steps) {
    previous = listed.get(step) ?? previous + 1;
    levels.set(step, previous);
  }
  return new Map(
    found.map(({ paragraph, level, step }) => [paragraph, Math.min(DEEPEST_LEVEL, level ?? levels.get(step) ?? 1)]),
  );
}

/** An outline often leaves out the numbers. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/\P{L}/gu, "");
}
