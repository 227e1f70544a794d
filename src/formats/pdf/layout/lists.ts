/** Cuts a list before each item that `startsRun`. */
export function runsOf<Item>(items: Item[], startsRun: (item: Item, previous: Item, at: number) => boolean): Item[][] {
  const runs: Item[][] = [];
  let start = 0;
  for (let at = 1; at <= items.length; at++) {
    const previous = items[at - 1];
    const item = at < items.length ? items[at] : undefined;
    if (item !== undefined && previous !== undefined && !startsRun(item, previous, at)) continue;
    runs.push(items.slice(start, at));
    start = at;
  }
  return runs;
}

/** What `measure` gives for each two neighbours. */
export function between<Item, Result>(items: Item[], measure: (previous: Item, next: Item) => Result): Result[] {
  const results: Result[] = [];
  items.forEach((next, at) => {
    const previous = items[at - 1];
    if (previous !== undefined) results.push(measure(previous, next));
  });
  return results;
}

export function countOf<Item>(items: Item[], test: (item: Item) => unknown): number {
  return items.reduce((count, item) => (test(item) ? count + 1 : count), 0);
}

export function shareOf<Item>(items: Item[], test: (item: Item) => unknown): number {
  return countOf(items, test) / (items.length || 1);
}

/** The lower of the two middle values, and 0 for none. */
export function medianOf(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}
