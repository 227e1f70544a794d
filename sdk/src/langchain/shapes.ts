import type { Fields } from "../values/loose.ts";

/** Deeper than this, a recorded value is cut anyway. */
const DEEPEST = 48;

export const isPlain = (value: object): boolean => [Object.prototype, null].includes(Object.getPrototypeOf(value));
export const isMessage = (value: Fields): boolean => typeof value._getType === "function";
export const isCommand = (value: Fields): boolean => value.lg_name === "Command";

/**
 * Copies arrays and plain objects, with each class instance replaced by what `convert` gives for it, if anything.
 * It keeps cycles, and runs no getter of a plain object.
 */
export function convertInstances(value: unknown, convert: (instance: Fields) => unknown): unknown {
  const copies = new Map<object, unknown>();
  function visit(item: unknown, depth: number): unknown {
    if (typeof item !== "object" || item === null || depth > DEEPEST) return item;
    if (copies.has(item)) return copies.get(item);
    if (!Array.isArray(item) && !isPlain(item)) {
      const converted = convert(item as Fields);
      return converted === undefined ? item : visit(converted, depth + 1);
    }
    if (Array.isArray(item)) {
      const list: unknown[] = [];
      copies.set(item, list);
      for (const one of item) list.push(visit(one, depth + 1));
      return list;
    }
    const copy: Fields = Object.create(null);
    copies.set(item, copy);
    for (const key of Object.keys(item))
      copy[key] = visit(Object.getOwnPropertyDescriptor(item, key)?.value, depth + 1);
    return copy;
  }
  return visit(value, 0);
}
