import { createHash } from "node:crypto";
import { types } from "node:util";
import type { Json, RecordedError } from "../core/records.ts";
import { isCredential, MASKED, maskCredentials, mayHoldCredential, SECRET_HEADER } from "./credentials.ts";

const DEEPEST = 48;
export const LONGEST_DIGESTED = 8_000_000;
/** What a value costs beside its text, so that a million zeros are cut too. */
const ENTRY_LENGTH = 4;

export interface SnapshotOptions {
  maxValueLength: number;
  mask?: ((text: string) => string) | undefined;
}

/** What JSON cannot say about a value, and replay needs. `lost` marks what could not be kept. */
export type Kind = "bigint" | "number" | "undefined" | "Date" | "Map" | "Set" | "lost";
export type Note = [kind: Kind, ...path: (string | number)[]];

/** Copies a value as bounded JSON with credentials masked. It runs no getter, and never throws. */
export function snapshot(key: string, value: unknown, options: SnapshotOptions, notes?: Note[]): Json {
  if (isSafeAsItIs(key, value, options)) return value;
  const copier = new Copier(options, notes);
  const copy = copier.copy(key, value);
  const length = options.maxValueLength - Math.max(copier.room, 0);
  if ((length > 1000 || copier.room <= 0) && copy instanceof Object) lengths.set(copy, length);
  return copy;
}

const lengths = new WeakMap<object, number>();

/** About how many characters a large snapshot has. A small one counts for none. */
export function lengthOf(copy: Json | undefined): number {
  return typeof copy === "string" ? copy.length : (copy instanceof Object && lengths.get(copy)) || 0;
}

export function isSafeAsItIs(
  key: string,
  value: unknown,
  options: SnapshotOptions,
): value is string | number | boolean {
  if (typeof value === "number") return Number.isFinite(value) && !isCredential(key, value);
  if (typeof value !== "string") return typeof value === "boolean";
  return (
    value.length <= options.maxValueLength && !options.mask && !isCredential(key, value) && !mayHoldCredential(value)
  );
}

export function snapshotError(error: unknown, options: SnapshotOptions): RecordedError {
  const text = (value: unknown): string => {
    const copy = snapshot("", value, options);
    return typeof copy === "string" ? copy : JSON.stringify(copy);
  };
  try {
    const { name = "Error", message = error, stack } = Object(error);
    return { name: text(name), message: text(message), ...(stack && { stack: text(stack) }) };
  } catch {
    return { name: "Error", message: "[unreadable]" };
  }
}

class Copier {
  readonly #mask: SnapshotOptions["mask"];
  readonly #notes: Note[] | undefined;
  readonly #ancestors: object[] = [];
  readonly #path: (string | number)[] = [];
  room: number;

  constructor(options: SnapshotOptions, notes: Note[] | undefined) {
    this.#mask = options.mask;
    this.room = options.maxValueLength;
    this.#notes = notes;
  }

  copy(key: string, value: unknown): Json {
    this.room -= ENTRY_LENGTH;
    try {
      if ((typeof value === "string" || typeof value === "number") && isCredential(key, value)) return MASKED;
      if (typeof value === "string") return this.#text(value);
      if (typeof value === "number") return Number.isFinite(value) ? value : this.#noted("number", String(value));
      if (typeof value === "boolean" || value === null) return value;
      if (typeof value === "bigint") return this.#noted("bigint", this.#text(String(value)));
      if (value === undefined) return this.#noted("undefined", null);
      if (typeof value !== "object") return `[${typeof value}]`;
      if (this.#ancestors.includes(value)) return this.#noted("lost", "[circular]");
      if (this.#ancestors.length >= DEEPEST) return this.#noted("lost", "[too deep]");
      this.#ancestors.push(value);
      try {
        return this.#object(key, value);
      } finally {
        this.#ancestors.pop();
      }
    } catch {
      return this.#noted("lost", "[unreadable]");
    }
  }

  #text(text: string): string {
    const room = Math.max(this.room, 0);
    this.room -= text.length;
    // A slice would keep the whole of a huge string alive, so the bytes are copied.
    const kept = text.length <= room ? text : Buffer.from(text.slice(0, room)).toString();
    const masked = this.#mask ? this.#mask(maskCredentials(kept)) : maskCredentials(kept);
    return text.length <= room ? masked : this.#noted("lost", `${masked}… [${text.length - room} more characters]`);
  }

  #object(key: string, value: object): Json {
    if (Array.isArray(value)) return this.#list(key, value, value.length);
    if (types.isDate(value)) return this.#noted("Date", value.toJSON());
    if (types.isSet(value)) return this.#noted("Set", this.#list(key, value, value.size));
    if (types.isMap(value)) return this.#noted("Map", this.#list(key, value, value.size));
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) {
      const digest = types.isUint8Array(value) && value.length <= LONGEST_DIGESTED ? `, ${digestOf(value)}` : "";
      return this.#noted("lost", `[${value.byteLength} bytes${digest}]`);
    }
    if (types.isNativeError(value)) return this.copy(key, { ...value, name: value.name, message: value.message });
    if (Symbol.asyncIterator in value || "then" in value || Symbol.toStringTag in value) {
      // Streams, promises, responses and sockets: their fields are machinery.
      const { toJSON } = value as { toJSON?: unknown };
      if (typeof toJSON !== "function" && Object.getPrototypeOf(value) !== Object.prototype)
        return this.#noted("lost", `[${value.constructor?.name || "object"}]`);
    }
    if ("toJSON" in value && typeof value.toJSON === "function") {
      const json: unknown = value.toJSON();
      if (json !== value) return this.copy(key, json);
    }
    return this.#fields(key, value);
  }

  #list(key: string, items: Iterable<unknown>, length: number): Json[] {
    const copies: Json[] = [];
    const isMapEntry = types.isMap(this.#ancestors.at(-2));
    let name = key;
    for (const item of items) {
      if (this.room <= 0) return this.#noted("lost", [...copies, `… [${length - copies.length} more items]`]);
      copies.push(this.#at(copies.length, name, item));
      // Headers are often listed as a name and then its value.
      const isName = typeof item === "string" && item.length < 100 && (isMapEntry || SECRET_HEADER.test(item));
      name = isName && !isCredential(key, item) ? item : key;
    }
    return copies;
  }

  #fields(ownKey: string, value: object): Json {
    const entries: [string, Json][] = [];
    const keys = Object.keys(value);
    const fieldOf = (key: string): unknown => Object.getOwnPropertyDescriptor(value, key)?.value;
    // All that stands under "credentials" is secret, unless it is the schema of a tool's parameter.
    const isSecret = isCredential(ownKey, 0) && !keys.some((key) => describesType(key, fieldOf(key)));
    for (const [at, key] of keys.entries()) {
      if (this.room <= 0) {
        entries.push(["…", this.#noted("lost", `[${keys.length - at} more fields]`)]);
        break;
      }
      const field = fieldOf(key);
      const label = key === "value" ? (fieldOf("name") ?? fieldOf("key")) : undefined;
      const name = isSecret ? ownKey : typeof label === "string" ? label : key;
      if (field !== undefined) entries.push([this.#text(key), this.#at(key, name, field)]);
    }
    return Object.fromEntries(entries);
  }

  #at(step: string | number, key: string, value: unknown): Json {
    this.#path.push(step);
    const copy = this.copy(key, value);
    this.#path.pop();
    return copy;
  }

  #noted<Copy extends Json>(kind: Kind, copy: Copy): Copy {
    this.#notes?.push([kind, ...this.#path]);
    return copy;
  }
}

function describesType(key: string, value: unknown): boolean {
  if (key !== "type") return key === "anyOf" || key === "$ref";
  return Array.isArray(value) || (typeof value === "string" && /^(string|object|array|integer|number)$/i.test(value));
}

/** Enough to tell whether a request was the same, where the request itself is not kept. */
export function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}
