import { isEverydayWord, isOrdinaryWord, isRareWord } from "../entities/extract/vocabulary.ts";
import type { Range } from "../text/document.ts";
import { ENGLISH } from "../text/languages.ts";
import { type Evidence, holds } from "./evidence.ts";
import { type Comparison, closest, type Finding, mismatch, outweighs, sharesSlot } from "./finding.ts";
import { isFramingWord } from "./vocabulary.ts";
import { isIn, textOf, type Word, type Wording } from "./wording.ts";

interface Name extends Range {
  words: Word[];
}

/** Each name must stand in the sources, and for the same thing. */
export function checkNames(comparison: Comparison): Finding[] {
  const { claim, found, evidence } = comparison;
  // German gives every noun a capital, and the dictionary is English.
  if (evidence.language !== ENGLISH) return [];
  const rivals = found.flatMap((candidate) =>
    namesIn(candidate.wording)
      .filter(({ words }) => !words.every((word) => isIn(word, claim.forms)))
      .map((name) => ({ ...name, candidate })),
  );

  return namesIn(claim).flatMap((name): Finding | [] => {
    const said = textOf(claim, name);
    const rival = closest(comparison, name, rivals);
    const missing = name.words.filter((word) => !isNamed(word, comparison));
    if (missing.length > 0) {
      if (isRespelt(name, missing, evidence)) return [];
      const isMeant =
        rival && (overlaps(name, rival) || (sharesSlot(claim, name, rival) && outweighs(rival, undefined)));
      return isMeant
        ? mismatch("missingName", claim, name, rival)
        : { kind: "missingName", label: "unsupported", reason: `No source names "${said}".` };
    }
    const [main] = found;
    const isInMain = name.words.every((word) => main && holds(main, word));
    const isMeant = rival && rival.candidate === main && (overlaps(name, rival) || sharesSlot(claim, name, rival));
    return isMeant && !isInMain ? mismatch("misplacedName", claim, name, rival) : [];
  });
}

const overlaps = (a: Name, b: Name) =>
  a.words.some((word) => b.words.some((other) => isIn(other, new Set(word.forms))));

/** "Teams" is not named by a "team" somewhere in the sources. */
function isNamed(word: Word, { found, evidence }: Comparison): boolean {
  if (!isOrdinaryWord(word.text)) return isIn(word, evidence);
  const bare = ({ text }: Word) => text.replace(/['’]s$/, "").toLowerCase();
  const isCapitalised = (other: Word) => /^\p{Lu}/u.test(other.text) && bare(other) === bare(word);
  return (
    found.some((one) => holds(one, word)) ||
    evidence
      .holdersOf(word)
      .some(
        ({ wording, context, sentence }) =>
          sentence.isField || [...wording.words, ...context.words].some(isCapitalised),
      )
  );
}

/** Runs of capitalised words. Where any word would have a capital, it must be one that the dictionary lacks. */
function namesIn({ text, words }: Wording): Name[] {
  const labelEnd = /^(?:\p{Lu}\S* (?:\p{Ll}{1,3} )?)*\p{Lu}\S*(?::|$)/u.exec(text)?.[0].length ?? 0;
  const names: Name[] = [];
  for (const [at, word] of words.entries()) {
    const last = names.at(-1);
    const goesOn = last !== undefined && /^[ -]$/.test(text.slice(last.end, word.start));
    if (!/^\p{Lu}./u.test(word.text) || !(word.isContent || (goesOn && isFramingWord(word.text.toLowerCase()))))
      continue;
    const opens =
      at === 0 || word.start < labelEnd || /[.:!?"“(–—]|- /.test(text.slice(words[at - 1]?.end, word.start));
    if (opens && (isOrdinaryWord(word.text) || isRareWord(word.text))) continue;
    if (goesOn) {
      last.words.push(word);
      last.end = word.end;
    } else names.push({ start: word.start, end: word.end, words: [word] });
  }
  return names;
}

/** "California" for "CA", "Avenue" for "Ave", "Mexican" for "Mexico", and "FBI" for its three words or the reverse. */
function isRespelt({ words }: Name, missing: Word[], evidence: Evidence): boolean {
  const initials = (some: Word[]) => some.map(({ text }) => text[0]).join("");
  if (evidence.has(words.map(({ text }) => text.toLowerCase()).join(""))) return true;
  if (
    words.length > 1 &&
    evidence.all.some(({ wording }) => wording.text.replaceAll(".", "").includes(initials(words)))
  )
    return true;
  return missing.every(({ text }) => {
    const own = text.replace(/['’]s$/, "");
    const isAcronym = /^\p{Lu}+s?$/u.test(own);
    return evidence.all.some(({ wording, context }) => {
      const capitalised = [...context.words, ...wording.words].filter((word) => /^\p{Lu}/u.test(word.text));
      if (isAcronym && initials(capitalised).includes(own.replace(/s$/, ""))) return true;
      // Two letters shorten too many names to count outside an address.
      const isInAddress = ({ start }: Word) => /[,:] $/.test(wording.text.slice(Math.max(0, start - 2), start));
      return capitalised.some(
        (other) =>
          ((other.text.length > 2 || isInAddress(other)) && shortens(other.text, own)) ||
          shortens(own, other.text) ||
          sharesRoot(own, other.text),
      );
    });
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
