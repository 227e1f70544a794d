import { isEverydayWord } from "../entities/extract/vocabulary.ts";
import { type Evidence, oncePerEvidence } from "./evidence.ts";
import type { Word, Wording } from "./wording.ts";

/** The sources' capitalised words. */
interface Capitals {
  /** Each sentence's initials, a line each. */
  initials: string;
  withoutDots: string;
  /** By first letter, which a respelling keeps. */
  words: Map<string | undefined, string[]>;
  inAddresses: Set<string>;
}

const initialsOf = (words: Word[]) => words.map(({ text }) => text[0]).join("");

const capitalsOf = oncePerEvidence((evidence): Capitals => {
  const capitalised = ({ words }: Wording) => words.filter(({ text }) => /^\p{Lu}/u.test(text));
  const lines = evidence.all.map(({ wording, context }) => [...capitalised(context), ...capitalised(wording)]);
  const inAddresses = evidence.all.flatMap(({ wording }) =>
    capitalised(wording).filter(({ start }) => /[,:] $/.test(wording.text.slice(Math.max(0, start - 2), start))),
  );
  return {
    initials: lines.map(initialsOf).join("\n"),
    withoutDots: evidence.all.map(({ wording }) => wording.text.replaceAll(".", "")).join("\n"),
    words: Map.groupBy(new Set(lines.flat().map(({ text }) => text)), (word) => word[0]),
    inAddresses: new Set(inAddresses.map(({ text }) => text)),
  };
});

/** "California" for "CA", "Avenue" for "Ave", "Mexican" for "Mexico", and "FBI" for its three words or the reverse. */
export function isRespelt(name: Word[], missing: Word[], evidence: Evidence): boolean {
  if (evidence.has(name.map(({ text }) => text.toLowerCase()).join(""))) return true;
  const { initials, withoutDots, words, inAddresses } = capitalsOf(evidence);
  if (name.length > 1 && withoutDots.includes(initialsOf(name))) return true;
  return missing.every(({ text }) => {
    const own = text.replace(/['’]s$/, "");
    if (/^\p{Lu}+s?$/u.test(own) && initials.includes(own.replace(/s$/, ""))) return true;
    return words.get(own[0])?.some(
      (other) =>
        // Two letters shorten too many names to count outside an address.
        ((other.length > 2 || inAddresses.has(other)) && shortens(other, own)) ||
        shortens(own, other) ||
        sharesRoot(own, other),
    );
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
