import { z } from "zod";
import type { Json } from "#sdk";

const DEEPEST = 32;

export type Attributes = Map<string, Json>;

/** OTLP's JSON may leave out or null any field that has its default. */
export function listOf<Item extends z.ZodType>(item: Item) {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

export const keyValues = listOf(z.unknown()).transform((list): Attributes => new Map(entriesOf(list, 0)));

function entriesOf(list: unknown, depth: number): [string, Json][] {
  if (!Array.isArray(list)) return [];
  return list.flatMap((entry) => (typeof entry?.key === "string" ? [[entry.key, jsonOf(entry.value, depth)]] : []));
}

/** Read by hand: a schema would recurse without a limit, and this is most of a request. */
function jsonOf(anyValue: unknown, depth: number): Json {
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue, bytesValue } = Object(anyValue);
  if (typeof stringValue === "string") return stringValue;
  if (typeof boolValue === "boolean") return boolValue;
  if (isNumeric(intValue)) return Number.isSafeInteger(Number(intValue)) ? Number(intValue) : String(intValue);
  if (isNumeric(doubleValue)) return Number.isFinite(Number(doubleValue)) ? Number(doubleValue) : String(doubleValue);
  if (bytesValue instanceof Uint8Array) return Buffer.from(bytesValue).toString("base64");
  if (typeof bytesValue === "string") return bytesValue;
  if (depth >= DEEPEST) return "[too deep]";
  if (kvlistValue) return Object.fromEntries(entriesOf(kvlistValue.values, depth + 1));
  if (!arrayValue) return null;
  return Array.isArray(arrayValue.values) ? arrayValue.values.map((item: unknown) => jsonOf(item, depth + 1)) : [];
}

function isNumeric(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

/** Text that holds a JSON object or list, as that. Any other value stays as it is. */
export function parsed(value: Json): Json {
  try {
    return typeof value === "string" && /^(\s*[[{]|null$)/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
