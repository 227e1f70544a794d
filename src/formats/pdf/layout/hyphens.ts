import { dictionary } from "../../../text/dictionary.ts";
import type { PageWord } from "../../page-words.ts";

const isEnglish = dictionary([10, 20, 35, 40, 50]);
/** "pre- and post-war", "Ein- und Ausgang" */
const CONJUNCTION = /^(and|or|to|und|oder|bzw|en|of|och|og|eller)$/;

/** What a hyphen at the end of a line is: the typesetter's, part of a compound, or one that stands for a word's end. */
export type Hyphen = "soft" | "hard" | "suspended";

/** Judges by how the document spells the word elsewhere, and then by the dictionary. */
export function hyphenJudge(pages: { words: PageWord[] }[]): (before: string, after: string) => Hyphen {
  let spellings: Set<string> | undefined;
  return (before, after) => {
    const stem = before.slice(-60, -1);
    const head = /\p{L}*$/u.exec(stem)?.[0] ?? "";
    const tail = /^\p{L}*/u.exec(after)?.[0] ?? "";
    if (!head || !tail) return "hard";
    spellings ??= spellingsIn(pages);
    const [joined, hyphenated] = [`${head}${tail}`.toLowerCase(), `${head}-${tail}`.toLowerCase()];
    if (spellings.has(hyphenated)) return "hard";
    if (spellings.has(joined)) return "soft";
    if (/\p{Ll}$/u.test(head) !== /^\p{Ll}/u.test(tail)) return "hard";
    if (isEnglish(joined)) return "soft";
    if (CONJUNCTION.test(after)) return "suspended";
    const isChain = stem.endsWith(`-${head}`) || after.startsWith(`${tail}-`);
    return isEnglish(tail) && (isChain || head.length === 1 || (head.length > 2 && isEnglish(head))) ? "hard" : "soft";
  };
}

function spellingsIn(pages: { words: PageWord[] }[]): Set<string> {
  const written = new Set<string>();
  for (const { words } of pages) for (const { text } of words) written.add(text);
  const spellings = new Set<string>();
  for (const text of written)
    for (const compound of text.toLowerCase().match(/[\p{L}-]+/gu) ?? [])
      compound.split("-").forEach((part, at, parts) => {
        spellings.add(part);
        if (at > 0) spellings.add(`${parts[at - 1]}-${part}`);
      });
  return spellings;
}
