import { isJsonObject } from "../core/attributes.ts";
import type { Json } from "../core/records.ts";

export interface Difference {
  /** Such as `input.messages.1.content`. */
  path: string;
  recorded: Json | undefined;
  actual: Json | undefined;
}

/** The first place where two values differ, whatever the order of their fields. */
export function firstDifference(
  recorded: Json | undefined,
  actual: Json | undefined,
  path: string,
  isIgnored: (path: string) => boolean,
): Difference | undefined {
  if (recorded === actual || isIgnored(path)) return undefined;
  const areLists = Array.isArray(recorded) && Array.isArray(actual);
  if (!areLists && !(isJsonObject(recorded) && isJsonObject(actual))) return { path, recorded, actual };
  const [before, now] = [new Map(Object.entries(recorded)), new Map(Object.entries(actual))];
  for (const key of new Set([...before.keys(), ...now.keys()])) {
    const difference = firstDifference(before.get(key), now.get(key), `${path}.${key}`, isIgnored);
    if (difference) return difference;
  }
  return undefined;
}

/** Both sides, cut to the part around the first character that differs. */
export function describeDifference({ path, recorded, actual }: Difference): string {
  const [before = "nothing", now = "nothing"] = [recorded, actual].map(
    (value) => JSON.stringify(value) as string | undefined,
  );
  let same = 0;
  while (same < before.length && before[same] === now[same]) same++;
  const from = Math.max(0, same - 40);
  const excerpt = (text: string) =>
    `${from > 0 ? "…" : ""}${text.slice(from, from + 160)}${text.length > from + 160 ? "…" : ""}`;
  return `${path}\n  recorded: ${excerpt(before)}\n  now:      ${excerpt(now)}`;
}
