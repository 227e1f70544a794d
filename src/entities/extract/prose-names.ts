import type { Range } from "../../text/document.ts";
import { ENGLISH, stopWordsOf } from "../../text/languages.ts";

const WORD = String.raw`(?:(?:\p{Lu}\.){2,}|(?:\p{Lu}|St|Mt|Dr|Jr)\.(?= )|(?:[a-z]{1,2}['’-])?\p{Lu}[\p{L}\p{M}\p{N}]*(?:(?:-|&|['’](?!s\b))[\p{L}\p{N}][\p{L}\p{M}\p{N}]*)*)`;
const JOINER = String.raw`(?:['’]s)? (?:(?:of|the|de|del|della|di|da|dos|du|la|le|van|von|der|den|bin|ibn|al|y|upon|for|&) ){0,2}`;
const RUN = new RegExp(String.raw`(?<![\p{L}\p{N}])${WORD}(?:${JOINER}${WORD}){0,9}`, "gu");
const OPENERS = new Set(
  `after also although because before between both during each however many most other several since such though
  through under until while today all not no yes please once`.split(/\s+/),
);
const CALENDAR =
  /^(?:January|February|March|April|May|June|July|August|September|October|November|December|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)$/;

/** Runs of capitalised words in one sentence. */
export function proseNames(sentence: string): (Range & { confidence: number })[] {
  return [...sentence.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const opensSentence = !/[\p{L}\p{N}]/u.test(sentence.slice(0, index));
    const [first = ""] = run.toLowerCase().split(" ");
    const isOpener = opensSentence && (stopWordsOf(ENGLISH).has(first) || OPENERS.has(first));
    const name = isOpener ? run.replace(/^\S+(?: \p{Ll}+)* ?/u, "") : run;
    if (name.length < 2 || CALENDAR.test(name)) return [];
    const end = index + run.length;
    const confidence = opensSentence && !isOpener && !name.includes(" ") ? 0.3 : 0.8;
    return { start: end - name.length, end, confidence };
  });
}
