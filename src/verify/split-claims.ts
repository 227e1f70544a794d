import { wordSet } from "../entities/extract/vocabulary.ts";
import type { Range } from "../text/document.ts";
import { ENGLISH } from "../text/languages.ts";
import { sentencesOf } from "../text/sentences.ts";
import { isFaint } from "./values.ts";
import { wordingOf } from "./wording.ts";

export interface Stated extends Range {
  /** What it asserts, without markup and remarks on where it comes from. */
  assertion: string;
}

const LINE = /^[ \t>]*(?:(?:#{1,6}|[-*+•]|\d{1,2}[.)]|Step \d{1,2}[:.])[ \t]+)*(.+)$/dgm;
const SOURCE = "(?:passages?|sources?|documents?|articles?|texts?|contexts?|data|information|excerpts?)";
const NUMBERS = String.raw`#?\d{1,2}\b(?:(?:,? and|,| ?&|-) ?(?:passage |source )?\d{1,2}\b){0,9}`;
/** "Send the documents 14 days ahead" cites nothing. */
const MEASURE = String.raw`[.,:]\d{2}|%| (?:business |working )?(?:minute|hour|day|week|month|year|time)s?\b`;
const CITATION = new RegExp(
  String.raw` ?[[【]\^?\d{1,3}(?:[,; ]{1,2}\d{1,3}){0,9}[\]】]| ?\((?:see |from )?${SOURCE} ${NUMBERS}[^()]{0,20}\)|(?<=\b(?:passage|source|document|step)s?) ${NUMBERS}(?!${MEASURE})|\*\*|__|\x60`,
  "gi",
);
const ATTRIBUTION = new RegExp(
  String.raw`^(?:sure[,!] )?(?:based on|according to|as (?:stated|mentioned|described) in|from) (?<whose>(?:[\w-]+ ){0,5})${SOURCE}(?: provided| given)?(?: in [\w ]{1,24})?[,:] ?`,
  "i",
);
/** "According to the 2019 Harvard data" says something itself. */
const PARTICULAR = /\d{4}|\p{Lu}\p{Ll}/u;
/** Without the question, "Yes" and "No" assert nothing. */
export const YES_OR_NO = /^(?:yes|no)(?:[,.!:;]\s*| ?[–—] ?| - |$)/i;
/** A sentence made of these alone is about the conversation. */
const SMALL_TALK =
  wordSet(`able accurate accurately brief cannot certainly clarification clarify clear conclusion confidence
  confidently count course determine determined enjoy enough feel found free further glad good guidance happy help helpful
  helps hope impossible know let limited luck necessary need okay original possibilities possible precise provide
  ref reference repeats required same steps sufficient thank thanks unable unavailable word words few`);
const ABOUT_CONVERSATION =
  /\b(?:I|me|here|answer|questions?|passages?|information|sure|certainly|of course|luck|enjoy|thanks?|hope)\b/i;
/** "Here is a summary:", "The answer to the question is:" and a heading such as "Key points:". */
const INTRODUCES =
  /^(?:\w+\W+)?(?:here(?: is| are|['’]s)(?! why)|below (?:is|are)|the answer to\b.*\bis(?=:))\b.*:$|^(?!\S+ (?:is|are|was|were) )(?:\S+ ){0,2}\S+:$/i;
const WORD_COUNT = /\b\d+[ -]words?\b|\bword count\W+\d+/gi;
/** What a source leaves out, no sentence of it can bear out. */
const ADMITS_GAP = new RegExp(
  [
    String.raw`(?:${SOURCE} (?:provided )?do(?:es)?(?: not|n['’]t)|none of the (?:\w+ )?${SOURCE}) (?:\w+ly )?(?:provide|mention|say|specify|contain|give|include|explain)`,
    String.raw`it does not (?:provide|give) (?:\w+ ){0,2}(?:information|instructions|details)`,
    String.raw`there is no (?:\w+ )?(?:mention|information)(?! (?!(?:of|about|on|regarding|in|to|as|for|that|or|provided|available|given)\b))`,
    String.raw`not (?:\w+ly )?(?:mentioned|specified|provided|stated) in the (?:\w+ )?${SOURCE}`,
  ].join("|"),
  "i",
);
const GOES_ON =
  /;|.\b(?:but|however|although|while|so|because|and it|which)\b|, and (?:\S+ ){1,3}(?:is|are|was|were|has|have|do|does|will|can)\b/i;
/** Text without punctuation is cut into pieces that the entailment model can read. */
const PIECE = /\S.{0,400}(?=\s|$)|\S{1,400}/gs;
const LONGEST_CLAIM = 800;

/** The sentences and list items of an answer that assert something. */
export function splitClaims(answer: string): Stated[] {
  return sentencesByLine(answer)
    .flatMap((range) => (range.end - range.start > LONGEST_CLAIM ? piecesOf(answer, range) : range))
    .map((range) => ({ ...range, assertion: assertionOf(answer.slice(range.start, range.end)) }))
    .filter(({ assertion }) => !isSmallTalk(assertion));
}

/** Never a sentence with a figure or a date. */
function isSmallTalk(assertion: string): boolean {
  const { words, values } = wordingOf(assertion.replace(WORD_COUNT, ""), ENGLISH);
  if (!values.every(isFaint)) return false;
  const content = words.filter(({ isContent }) => isContent);
  if (content.length === 0) return values.length === 0 || words.length > 1;
  const isChat = ABOUT_CONVERSATION.test(assertion) && content.every(({ text }) => SMALL_TALK.has(text.toLowerCase()));
  return isChat || INTRODUCES.test(assertion) || (ADMITS_GAP.test(assertion) && !GOES_ON.test(assertion));
}

export function assertionOf(sentence: string): string {
  return sentence
    .replace(CITATION, "")
    .replace(ATTRIBUTION, (attribution, whose: string) => (PARTICULAR.test(whose) ? attribution : ""))
    .replace(YES_OR_NO, "")
    .trim();
}

export function piecesOf(text: string, { start, end }: Range): Range[] {
  return [...text.slice(start, end).matchAll(PIECE)].map(({ 0: piece, index }) => ({
    start: start + index,
    end: start + index + piece.length,
  }));
}

/** Leaves out each line's bullet, number or heading mark. */
export function sentencesByLine(text: string): Range[] {
  return [...text.matchAll(LINE)].flatMap(({ 1: line = "", indices }) => {
    const [offset = 0] = indices?.[1] ?? [];
    return sentencesOf(line).map(({ start, end }) => ({ start: offset + start, end: offset + end }));
  });
}
