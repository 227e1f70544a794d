import type { Mention } from "../mention.ts";
import { type Found, nameAt } from "./found.ts";
import { hasPersonalShape } from "./type-cues.ts";
import { isOrdinaryWord } from "./vocabulary.ts";

const OPENS_BRACKET = /^["”]? ?[(<] ?$/;
const IN_SAME_BRACKET = /^[)>]?,? [(<]?$/;

export function isAddress({ key }: Pick<Mention, "key">): boolean {
  return key.includes("@");
}

/** Notes what the text says is one thing: "Ana Ruiz (@ana)", "Ana Ruiz <ana@x.example>", "Quality Gate (QG)". */
export function withStatedAliases(text: string, names: Found[]): Found[] {
  const result: Found[] = [];
  let person: Found | undefined;
  for (const name of names) {
    const previous = result.at(-1);
    const gap = previous ? text.slice(previous.end, name.start) : "";
    const isContact = isAddress(name) || (name.label.startsWith("@") && name.type === "Person");
    if (previous && OPENS_BRACKET.test(gap)) person = isContact ? readingsOf(previous).find(mayBePerson) : undefined;
    else if (previous && gap === " " && isAddress(name) && !previous.label.includes("@")) {
      // Markdown and HTML show an address without its angle brackets.
      person = readingsOf(previous).find((reading) => mayBePerson(reading) && hasPersonalShape(reading.label));
    } else if (!isContact || !IN_SAME_BRACKET.test(gap) || isAddress(name) === isAddress(previous ?? name)) {
      person = undefined;
    }
    if (person && isSharedMailbox(name, person)) person = undefined;
    if (person) {
      Object.assign(person, { type: "Person", otherwise: undefined, aliases: [...(person.aliases ?? []), name.key] });
    } else if (OPENS_BRACKET.test(gap) && /^[A-Z][A-Za-z&]{0,7}[A-Z]s?$/.test(name.label)) {
      spellOut(text, result, name);
    }
    result.push({ ...name });
  }
  return result;
}

/** A doubtful name may be shorter than it looks: "Ask Ana Ruiz" is first read as "Ana Ruiz". */
function readingsOf(name: Found): Found[] {
  const shorter = name.otherwise?.at(-1);
  return shorter?.end === name.end ? [...readingsOf(shorter), name] : [name];
}

/** "The Payments Team (help@x.example)" and "Security (help@x.example)" only say where to write. */
function mayBePerson({ type, label, otherwise }: Found): boolean {
  return type === "Person" || (type === "Other" && hasPersonalShape(label) && !otherwise?.length);
}

/** Everyone who gives help@x.example as their address would become one person. */
function isSharedMailbox(contact: Found, person: Found): boolean {
  if (!isAddress(contact)) return false;
  const words = contact.key.slice(0, contact.key.indexOf("@")).split(/[._+-]/);
  const isRole = (word: string) =>
    /^(?:hr|it|info|helpdesk|noreply|oncall|ops)$/.test(word) || (word.length > 2 && isOrdinaryWord(word));
  return words.every((word) => isRole(word) && !person.key.includes(word));
}

/** The long form may span the last two names: "Health and Human Services (HHS)". */
function spellOut(text: string, names: Found[], acronym: Found): void {
  const letters = acronym.label.replace(/[^A-Z]/g, "");
  const [before, last] = [names.at(-2), names.at(-1)];
  if (!last) return;
  const isJoined = before && /^(?:,? and| on| in| to) $/.test(text.slice(before.end, last.start));
  const joined = isJoined
    ? readingsOf(before).map(({ start, type }) => nameAt(text, { start, end: last.end }, type, 0.9))
    : [];
  const long = [...readingsOf(last), ...joined].find(({ label }) => /[ -]/.test(label) && abbreviates(letters, label));
  if (!long) return;
  Object.assign(long, { aliases: [acronym.key], otherwise: undefined });
  if (joined.includes(long)) names.splice(-2, 2, long);
  acronym.otherwise = undefined;
}

function abbreviates(letters: string, name: string): boolean {
  const initials = name.match(/(?<!\p{L})\p{L}/gu) ?? [];
  let matched = 0;
  for (const initial of initials) if (initial.toUpperCase() === letters[matched]) matched++;
  return matched === letters.length && initials.filter((initial) => /\p{Lu}/u.test(initial)).length <= matched + 2;
}
