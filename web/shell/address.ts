/** Plain query strings. The router's default is JSON, which would read a search for `1.10` as the number 1.1. */
export function parseSearch(search: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(search));
}

export function stringifySearch(values: Record<string, unknown>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

export const toText = (value: unknown) => (typeof value === "string" && value ? value : undefined);
export const toCount = (value: unknown) => (/^\d{1,9}$/.test(String(value)) ? Number(value) : undefined);
export const toDay = (value: unknown) =>
  typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(value) ? value : undefined;

export const toInstant = (value: unknown) =>
  typeof value === "string" && Date.parse(value) && new Date(value).toISOString() === value ? value : undefined;

/** Every parameter is optional, and a malformed one counts as absent: a mangled link still opens its page. */
export function validator<Fields extends Record<string, (value: unknown) => unknown>>(fields: Fields) {
  return (values: Record<string, unknown>) =>
    Object.fromEntries(Object.entries(fields).map(([name, read]) => [name, read(values[name])])) as {
      [Name in keyof Fields]?: ReturnType<Fields[Name]>;
    };
}

export const oneOf =
  <const Value extends string>(...values: Value[]) =>
  (value: unknown) =>
    values.find((known) => known === value);

export const keyOf = <Key extends string>(table: Record<Key, unknown>) => oneOf(...(Object.keys(table) as Key[]));
