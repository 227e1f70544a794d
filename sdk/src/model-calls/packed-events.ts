import { isCredential } from "../values/credentials.ts";
import { attempt } from "../values/loose.ts";

type Path = (string | number)[];
type Leaf = string | number;

/** One field's values, event after event. A text without lengths is the same in all of them. */
type Column = { path: Path } & ({ text: number; lengths?: string } | { differences: string } | { numbers: number[] });

/**
 * A stream's events, at about six characters a token where they took hundreds. Events of one shape share an envelope,
 * and the pieces of each text are joined, which also lets a credential that spans two events be masked.
 */
export interface PackedEvents {
  /** Each event's shape. */
  order: string;
  shapes: { envelope: unknown; columns: number[] }[];
  columns: Column[];
  /** Each is kept once, though a stream may repeat its whole text in several closing events. */
  texts: string[];
}

const SHORTEST_SHARED_TEXT = 100;

export function packEvents(events: unknown[]): PackedEvents {
  const fields = new Map<string, Leaf[]>();
  const shapes = new Map<string, { at: number; first: unknown }>();
  const order = events.map((event) => {
    const blank = mapFields(event, (field, leaf) => {
      fields.getOrInsert(field, []).push(leaf);
      return typeof leaf;
    });
    const key = JSON.stringify([blank]);
    return shapes.getOrInsert(key, { at: shapes.size, first: event }).at;
  });

  const texts = new Map<string, number>();
  const share = (text: string): number => texts.get(text) ?? texts.set(text, texts.size).size - 1;
  const columns: Column[] = [];
  const positions = new Map<string, number | undefined>();
  const packed = [...shapes.values()].map(({ first }) => {
    const used: number[] = [];
    const envelope = mapFields(first, (field, leaf, path) => {
      if (!positions.has(field)) {
        const column = columnOf(path, fields.get(field) ?? [], share);
        positions.set(field, column && columns.push(column) - 1);
      }
      const position = positions.get(field);
      if (position === undefined) return leaf;
      used.push(position);
      return null;
    });
    return { envelope, columns: used };
  });
  return { order: toRuns(order), shapes: packed, columns, texts: [...texts.keys()] };
}

export function unpackEvents({ order, shapes, columns, texts }: PackedEvents): unknown[] {
  const sources = columns.map((column) => ({ path: column.path, values: valuesOf(column, texts) }));
  return fromRuns(order).map((at) => {
    const holder = { event: structuredClone(shapes[at]?.envelope) };
    for (const { path, values } of shapes[at]?.columns.flatMap((column) => sources[column] ?? []) ?? [])
      place(holder, ["event", ...path], values.next().value);
    return holder.event;
  });
}

/**
 * Maps the values that may differ between events of one shape. A field is named by its path, and by the event's types
 * and indexes, which tell interleaved texts apart. A credential is left under its key, by which it is masked.
 */
function mapFields(event: unknown, map: (field: string, leaf: Leaf, path: Path) => unknown): unknown {
  const isIdentifying = (path: Path) =>
    /index$/.test(String(path.at(-1))) || (path.at(-1) === "type" && path.length < 4);
  const identity: Leaf[] = [];
  mapLeaves(event, [], (leaf, path) => isIdentifying(path) && identity.push(leaf));
  return mapLeaves(event, [], (leaf, path) =>
    isIdentifying(path) || isCredential(String(path.at(-1)), leaf)
      ? leaf
      : map(JSON.stringify([identity, path, typeof leaf]), leaf, path),
  );
}

function mapLeaves(value: unknown, path: Path, map: (leaf: Leaf, path: Path) => unknown): unknown {
  if (typeof value === "string" || typeof value === "number") return map(value, path);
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
