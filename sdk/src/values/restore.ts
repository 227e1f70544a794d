import type { Json } from "../core/records.ts";
import type { Kind, Note } from "./snapshot.ts";

const REVIVERS: Record<Kind, (copy: never) => unknown> = {
  bigint: (copy: string) => BigInt(copy),
  number: (copy: string) => Number(copy),
  undefined: () => undefined,
  Date: (copy: string | null) => new Date(copy ?? Number.NaN),
  Map: (copy: [unknown, unknown][]) => new Map(copy),
  Set: (copy: unknown[]) => new Set(copy),
  lost: (copy) => copy,
};

type Holder = Record<string | number, unknown>;

/** Undoes `snapshot`, as far as its notes allow. They come innermost first, so a path only ever crosses plain JSON. */
export function restore(copy: Json | undefined, notes: Note[]): unknown {
  const top: Holder = { value: structuredClone(copy) };
  for (const [kind, ...path] of notes) {
    let holder: Holder | undefined = top;
    let key: string | number = "value";
    for (const step of path) {
      holder = holder && Object.hasOwn(holder, key) ? (holder[key] as Holder) : undefined;
      key = step;
    }
    if (holder && Object.hasOwn(holder, key)) holder[key] = REVIVERS[kind](holder[key] as never);
  }
  return top.value;
}
