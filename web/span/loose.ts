/** Attributes are whatever their sender made them, so nothing about their shape is taken on trust. */
export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: unknown) => (typeof value === "string" && value ? value : undefined);
export const numberOf = (value: unknown) => (typeof value === "number" ? value : undefined);

export function without(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !keys.includes(key)));
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
}

/** Tools' arguments and results often travel as JSON text. */
export function parsed(value: unknown): unknown {
  // Parsing would round a long number, such as an id.
  if (typeof value !== "string" || !/^\s*[[{]/.test(value) || /\d{16}/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
