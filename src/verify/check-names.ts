import { isOrdinaryWord, isRareWord } from "../entities/extract/vocabulary.ts";
import type { Range } from "../text/document.ts";
import { ENGLISH } from "../text/languages.ts";
import { type Candidate, holds } from "./evidence.ts";
import { type Comparison, closest, type Finding, mismatch, outweighs, sharesSlot } from "./finding.ts";
import { isRespelt } from "./respelling.ts";
import { isFramingWord } from "./vocabulary.ts";
import { contentOf, isIn, textOf, type Word, type Wording } from "./wording.ts";

interface Name extends Range {
  words: Word[];
}

const MOST_HOLDERS = 200;
/** In sentences from the main evidence. */
const NEAR = 4;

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
      if (isRespelt(name.words, missing, comparison)) return [];
      const isMeant =
        rival && (overlaps(name, rival) || (sharesSlot(claim, name, rival) && outweighs(rival, undefined)));
      return isMeant
        ? mismatch("missingName", claim, name, rival)
        : { kind: "missingName", label: "unsupported", reason: `No source names "${said}".` };
    }
    const [main] = found;
    const isInMain = name.words.every((word) => main && holds(main, word));
    const isInEvidence = name.words.every((word) => found.some((one) => holds(one, word)));
    if (rival && rival.candidate === main && overlaps(name, rival) && !isInEvidence)
      return mismatch("missingName", claim, name, rival);
    const isMeant = rival && rival.candidate === main && (overlaps(name, rival) || sharesSlot(claim, name, rival));
    if (isInMain) return [];
    if (isMeant) return mismatch("misplacedName", claim, name, rival);
    const others = contentOf(claim).filter((word) => !name.words.includes(word));
    const isTied = (one: Candidate) =>
      name.words.every((word) => holds(one, word)) &&
      (Math.abs(one.at - (main?.at ?? 0)) <= NEAR || others.some((word) => holds(one, word)));
    const holders = name.words.slice(0, 1).flatMap((word) => evidence.holdersOf(word).slice(0, MOST_HOLDERS));
    return [...found, ...holders].some(isTied)
      ? []
      : { kind: "strayName", label: "unsupported", reason: `No source says this of "${said}".` };
  });
}

const wordsOf = ({ wording, context }: Candidate) => [...wording.words, ...context.words];
const overlaps = (a: Name, b: Name) =>
  a.words.some((word) => b.words.some((other) => isIn(other, new Set(word.forms))));

/** "Teams" is not named by a "team" somewhere in the sources. */
function isNamed(word: Word, { found, evidence }: Comparison): boolean {
  if (!isOrdinaryWord(word.text)) return isIn(word, evidence);
  const bare = ({ text }: Word) => text.replace(/['’]s$/, "").toLowerCase();
  const isCapitalised = (other: Word) => /^\p{Lu}/u.test(other.text) && bare(other) === bare(word);
  return (
    // A plural may be another name altogether.
    found.some(
      (one) =>
        holds(one, word) && (!word.text.endsWith("s") || wordsOf(one).some((other) => bare(other) === bare(word))),
    ) || evidence.holdersOf(word).some((one) => one.sentence.isField || wordsOf(one).some(isCapitalised))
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
