import type { EntityType } from "../mention.ts";
import type { Spelling } from "./postings.ts";

const MAX_LENGTH = 64;
const CODE_TYPES = new Set<EntityType>(["Other", "Service", "Library", "Tool", "Team", "Code"]);
const CODE_STYLE = /^[a-z\d]+(?:-[a-z\d]+)+$|^\w*(?:_|[a-z][A-Z])\w*$/;
const VOWEL = /[aeiou]/;
/** These have a meaning of their own: `timeout_ms` is not `timeout_minutes`. */
const UNIT = /^(?:[mntj]s|[kmgt]b|px)$/;

/** In lower case, cut at separators, at numbers and at the humps of `camelCase`. */
export function wordsOf(label: string): string[] {
  const plain = label.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const spaced = plain.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+[+#]*|\p{N}+/gu) ?? [];
}

/** The words of a name such as `pay_svc`, which may abbreviate or be abbreviated. */
export function codeWordsOf({ key, label, type }: Spelling): string[] | undefined {
  if (label.length > MAX_LENGTH || !CODE_TYPES.has(type)) return undefined;
  if (type !== "Service" && !CODE_STYLE.test(label)) return undefined;
  const words = wordsOf(label);
  return words.length > 1 && words.join("") === key.replaceAll(".", "") ? words : undefined;
}

/** Equal for a name and all its abbreviations. */
export function initialsOf(words: string[]): string {
  return words.map((word) => (/^\d/.test(word) ? word : word[0])).join(" ");
}

/** "pay" for "payment". A word that loses less, as in "read" for "reader", is another word. */
export const truncates = (short: string, full: string): boolean =>
  short.length >= 3 && full.length - short.length >= 3 && full.startsWith(short);

/** "svc" for "service": its first letter and some of its consonants, in order. */
function contracts(short: string, full: string): boolean {
  if (short.length < 2 || short[0] !== full[0] || VOWEL.test(short.slice(1)) || !VOWEL.test(full.slice(1)))
    return false;
  // "mc" does not stand for "mac".
  if (short.length === 2 && (full.length < 5 || UNIT.test(short))) return false;
  let matched = 0;
  for (const letter of full) if (letter === short[matched]) matched++;
  return matched === short.length;
}

export function abbreviates(short: string[], full: string[]): boolean {
  if (short.length !== full.length) return false;
  const changed = short.map((word, at) => [word, full[at] ?? ""] as const).filter(([word, other]) => word !== other);
  const [only] = changed;
  if (!only) return false;
  // The last word says what a thing is: `set_time` is not `set_timeout`.
  if (changed.length === 1 && short.at(-1) !== full.at(-1)) return contracts(...only);
  return changed.every((pair) => !/^\d/.test(pair[0]) && (truncates(...pair) || contracts(...pair)));
}
