// Readers for what a provider or a library hands over. A value of the wrong shape reads as missing.

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function itemsOf(value: unknown): Fields[] {
  return listOf(value).map(fieldsOf);
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** Unknown, not zero, if none of the counts was reported. */
export function sumOf(...counts: unknown[]): number | undefined {
  const known = counts.flatMap((count) => numberOf(count) ?? []);
  return known.length > 0 ? known.reduce((a, b) => a + b) : undefined;
}

export function without(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

/** The text itself, where it is not JSON. */
export function parsed(text: string): unknown {
  return attempt(() => JSON.parse(text)) ?? text;
}

/** For reading that only the trace needs: whatever goes wrong in it, the caller's call goes on. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
