import type { Line } from "./lines.ts";

/** A scan has none, and shows no order. */
export function ordersOf(line: Line | undefined): number[] {
  return line?.words.flatMap((word) => word.order ?? []) ?? [];
}

/** Whether a text layer has nothing between the end of one and the start of the other. */
export function isWrittenNext(line: Line, next: Line): boolean {
  return next.words[0]?.order === (line.words.at(-1)?.order ?? Number.NaN) + 1;
}

/** Whether a text layer has all of the first line before the last, as it has for a table but not for columns. */
export function isWrittenDownward(lines: Line[]): boolean {
  const [first, last] = [ordersOf(lines[0]), ordersOf(lines.at(-1))];
  return first.length > 0 && Math.max(...first) < Math.min(...last);
}

/** Whether a text layer finishes a cell of several lines before it starts the next, and so goes down row by row. */
export function isWrittenByCell(lines: Line[]): boolean {
  return isWrittenDownward(lines) && freshStarts(lines.map(ordersOf)).includes(false);
}

/** For each line's orders, whether everything above the line was written before it and everything below. */
export function freshStarts(lines: number[][]): boolean[] {
  const earliest = lines.map((orders) => Math.min(...orders));
  for (let at = lines.length - 2; at >= 0; at--)
    earliest[at] = Math.min(earliest[at] ?? Infinity, earliest[at + 1] ?? Infinity);
  let latest = -1;
  return lines.map((_, at) => {
    latest = Math.max(latest, ...(lines[at - 1] ?? []));
    return latest < (earliest[at] ?? 0);
  });
}
