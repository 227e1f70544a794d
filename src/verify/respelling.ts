import { isEverydayWord } from "../entities/extract/vocabulary.ts";
import { type Candidate, oncePerEvidence } from "./evidence.ts";
import type { Comparison } from "./finding.ts";
import type { Word, Wording } from "./wording.ts";

/** The sources' capitalised words. */
interface Capitals {
  /** Each sentence's initials, a line each. */
  initials: string;
  /** Such as "FBI" and "US". */
  acronyms: Set<string>;
  /** By first letter, which a respelling keeps. */
  words: Map<string | undefined, string[]>;
  inFields: Set<string>;
}

const initialsOf = (words: Word[]) => words.map(({ text }) => text[0]).join("");

const capitalised = ({ words }: Wording) => words.filter(({ text }) => /^\p{Lu}/u.test(text));
const capitalsIn = (some: Candidate[]) =>
  new Set(some.flatMap(({ wording }) => capitalised(wording).map(({ text }) => text)));

const capitalsOf = oncePerEvidence((evidence): Capitals => {
  const lines = evidence.all.map(({ wording, context }) => [...capitalised(context), ...capitalised(wording)]);
  return {
    initials: lines.map(initialsOf).join("\n"),
    acronyms: new Set(
      evidence.all.flatMap(({ wording }) => wording.text.replaceAll(".", "").match(/\b\p{Lu}{2,8}\b/gu) ?? []),
    ),
    words: Map.groupBy(new Set(lines.flat().map(({ text }) => text)), (word) => word[0]),
    inFields: capitalsIn(evidence.all.filter(({ sentence }) => sentence.isField)),
  };
});

/** "California" for "CA", "Avenue" for "Ave", "Mexican" for "Mexico", and "FBI" for its three words or the reverse. */
export function isRespelt(name: Word[], missing: Word[], { claim, found, evidence }: Comparison): boolean {
  if (evidence.has(name.map(({ text }) => text.toLowerCase()).join(""))) return true;
  const { initials, acronyms, words, inFields } = capitalsOf(evidence);
  if (name.length > 1 && acronyms.has(initialsOf(name))) return true;
  const inEvidence = capitalsIn(found);
  return missing.every(({ text, start }) => {
    const own = text.replace(/['’]s$/, "");
    if (/^\p{Lu}+s?$/u.test(own) && initials.includes(own.replace(/s$/, ""))) return true;
    // A few letters shorten too many names to count from anywhere, and two count only in an address.
    const isInAddress = /(?:,|\bin) $/.test(claim.text.slice(Math.max(0, start - 4), start));
    const mayShorten = (other: string) =>
      (inEvidence.has(other) || inFields.has(other)) && (other.length > 2 || isInAddress);
    return words
      .get(own[0])
      ?.some((other) => (mayShorten(other) && shortens(other, own)) || shortens(own, other) || sharesRoot(own, other));
  });
}

function shortens(short: string, long: string): boolean {
  if (
    short.length < 2 ||
    short.length > 4 ||
    long.length < short.length + 2 ||
    (short.length > 2 && isEverydayWord(short))
  )
    return false;
  const letters = [...short.toLowerCase()];
  return (
    (short.length > 2 && long.startsWith(short)) ||
    (/^\p{Lu}{2}$/u.test(short) && long[0] === short[0] && long.toLowerCase().includes(letters[1] ?? "", 1))
  );
}

function sharesRoot(a: string, b: string): boolean {
  const root = (name: string) => name.replace(/(?:i?ans?|ese|ish|ia|[aeoyi])$/, "");
  return root(a).length > 3 && root(a) === root(b) && /(?:ans?|ese|ish) /.test(`${a} ${b} `);
}
