import { isCredential } from "../values/credentials.ts";
import { attempt } from "./loose.ts";

type Path = (string | number)[];
type Leaf = string | number;

/** One field's values, over all the events of a group. */
type Column = { path: Path } & ({ text: number; lengths?: string } | { differences: string } | { numbers: number[] });

/**
 * A stream's events, at about six characters a token where they took hundreds. Events of one shape share an envelope,
 * and the pieces of each text are joined, which also lets a credential that spans two events be masked.
 */
export interface PackedEvents {
  /** Each event's group. */
  order: string;
  groups: { envelope: unknown; columns: Column[] }[];
  /** Each is kept once, though a stream may repeat its whole text in several closing events. */
  texts: string[];
}

/** Fields that tell interleaved texts apart. */
const IDENTIFYING = /(?:^type|index)$/;
const SHORTEST_SHARED_TEXT = 100;

export function packEvents(events: unknown[]): PackedEvents {
  const groups = new Map<string, { at: number; first: unknown; rows: Leaf[][] }>();
  const order = events.map((event) => {
    const row: Leaf[] = [];
    const shape = JSON.stringify([
      mapLeaves(event, [], (leaf) => {
        row.push(leaf);
        return typeof leaf;
      }),
    ]);
    const group = groups.get(shape) ?? { at: groups.size, first: event, rows: [] };
    groups.set(shape, group);
    group.rows.push(row);
    return group.at;
  });
  const texts = new Map<string, number>();
  const share = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const packed = [...groups.values()].map(({ first, rows }) => {
    const columns: Column[] = [];
    let at = 0;
    const envelope = mapLeaves(first, [], (leaf, path) => {
      const column = columnOf(
        path,
        rows.map((row) => row[at] as Leaf),
        share,
      );
      at++;
      if (column) columns.push(column);
      return column ? null : leaf;
    });
    return { envelope, columns };
  });
  return { order: toRuns(order), groups: packed, texts: [...texts.keys()] };
}

export function unpackEvents({ order, groups, texts }: PackedEvents): unknown[] {
  const sources = groups.map(({ envelope, columns }) => ({
    envelope,
    columns: columns.map((column) => ({ path: column.path, values: valuesOf(column, texts) })),
  }));
  return fromRuns(order).map((at) => {
    const holder = { event: structuredClone(sources[at]?.envelope) };
    for (const { path, values } of sources[at]?.columns ?? []) place(holder, ["event", ...path], values.next().value);
    return holder.event;
  });
}

/** Visits the values that may differ within a group. A credential stays under its key, by which it is masked. */
function mapLeaves(value: unknown, path: Path, map: (leaf: Leaf, path: Path) => unknown): unknown {
  if (typeof value === "string" || typeof value === "number") {
    const key = String(path.at(-1));
    return IDENTIFYING.test(key) || isCredential(key, value) ? value : map(value, path);
  }
  if (Array.isArray(value)) return value.map((item, at) => mapLeaves(item, [...path, at], map));
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapLeaves(field, [...path, key], map)]));
}

function columnOf(path: Path, values: Leaf[], share: (text: string) => number): Column | undefined {
  const [first] = values;
  if (values.every((value) => value === first))
    return typeof first === "string" && first.length >= SHORTEST_SHARED_TEXT ? { path, text: share(first) } : undefined;
  if (typeof first === "string")
    return { path, text: share(values.join("")), lengths: toRuns(values.map((value) => String(value).length)) };
  const numbers = values.map(Number);
  return numbers.every((number) => Number.isInteger(number) && Math.abs(number) < 2 ** 50)
    ? { path, differences: toRuns(numbers.map((number, at) => number - (numbers[at - 1] ?? 0))) }
    : { path, numbers };
}

function* valuesOf(column: Column, texts: string[]): Generator<Leaf, undefined> {
  if ("numbers" in column) {
    yield* column.numbers;
  } else if ("differences" in column) {
    let value = 0;
    for (const difference of fromRuns(column.differences)) {
      value += difference;
      yield value;
    }
  } else {
    const text = texts[column.text] ?? "";
    while (column.lengths === undefined) yield text;
    let at = 0;
    for (const length of fromRuns(column.lengths).slice(0, -1)) {
      yield text.slice(at, at + length);
      at += length;
    }
    // Masking may have changed the text's length, so the last piece takes whatever is left.
    yield text.slice(at);
  }
}

/** Only own fields are followed, since a recording is a file that anyone may have written. */
function place(holder: unknown, [key = "", ...rest]: Path, value: unknown): void {
  if (!attempt(() => Object.hasOwn(holder as object, key))) return;
  const fields = holder as Record<string | number, unknown>;
  if (rest.length === 0) fields[key] = value;
  else place(fields[key], rest, value);
}

/** `[7, 1, 1, 1]` becomes `7 1*3`. */
function toRuns(numbers: number[]): string {
  const runs: { number: number; times: number }[] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last?.number === number) last.times++;
    else runs.push({ number, times: 1 });
  }
  return runs.map(({ number, times }) => (times > 1 ? `${number}*${times}` : number)).join(" ");
}

function fromRuns(runs: string): number[] {
  return (runs.match(/\S+/g) ?? []).flatMap((run) => {
    const [number = 0, times = 1] = run.split("*").map(Number);
    return new Array<number>(times).fill(number);
  });
}
