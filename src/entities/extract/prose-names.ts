import { ENGLISH, stopWordsOf } from "../../text/languages.ts";
import { keyOf } from "../name-key.ts";
import { capitalisedRuns, NICKNAME_INSIDE, quotedTitles, type Word } from "./capitalised-runs.ts";
import {
  isAcronym,
  isCapitalisedNoun,
  isControl,
  isInTitleCase,
  isPlain,
  isShouted,
  mayOpenAsWord,
  opensSentence,
  readsAsSentence,
} from "./capitals.ts";
import { blankOut, type Found, nameAt, textAfter, textBefore } from "./found.ts";
import { isKnownProduct } from "./type-cues.ts";
import { CALENDAR, HONORIFICS, mayNamePerson, NOT_NAMES, OFFICES, OPENERS } from "./vocabulary.ts";

export interface Prose {
  text: string;
  language: string;
  /** In a heading, any word may have a capital. */
  isHeading: boolean;
  /** Whether the source also writes this word without its capital. */
  hasInLowerCase(word: string): boolean;
}

const PART = /^(?:section|step|phase|part|topic|appendix|option|table|figure|level|play|room|week|day|page)$/;
const SEQUEL = /^ (?:\d{1,3}|\d{5})(?=[,.;)]?(?:$| (?:is|was|and|in|on|for)\b)|[,.;)] )/;

/** Capitalised runs and quoted titles in one sentence. */
export function proseNames(prose: Prose): Found[] {
  const { text } = prose;
  const titles = quotedTitles(text);
  const runs = joinDepartments(text, capitalisedRuns(blankOut(text, titles))).flatMap((run) => namesInRun(prose, run));
  const works = titles
    .map((range) => nameAt(text, range, "Other", 0.8))
    .filter(({ key }) => key && !NOT_NAMES.has(key));
  const isEmphasis = ({ label }: Found) => !label.includes(" ") && prose.hasInLowerCase(label);
  return [...works, ...runs].map((found) =>
    isControl(text, found) || (works.includes(found) && isEmphasis(found)) ? { ...found, otherwise: [] } : found,
  );
}

/** "And" stands between two names, except in one like "Department of Housing and Urban Development". */
function joinDepartments(text: string, runs: Word[][]): Word[][] {
  const joined: Word[][] = [];
  for (const run of runs) {
    const previous = joined.at(-1) ?? [];
    const [last, first] = [previous.at(-1), run[0]];
    const isJoined = last && first && text.slice(last.end, first.start) === " and " && /^ (?:of|for) $/.test(last.gap);
    if (isJoined && isPlain(last) && run.every(isPlain) && !run.some(({ gap }) => gap.length > 1))
      previous.push(...run);
    else joined.push(run);
  }
  return joined;
}

function namesInRun(prose: Prose, words: Word[]): Found[] {
  const [first, second] = words;
  if (!first) return [];
  const lower = first.text.toLowerCase();
  const opens = opensSentence(prose.text, first);
  const rest = () => namesInRun(prose, words.slice(1));

  if (second && HONORIFICS.has(lower.replace(".", "")) && second.gap === " ") {
    return rest().map((found, at) => (at === 0 && lower.length < 6 ? { ...found, type: "Person" } : found));
  }
  const isFunctionWord = stopWordsOf(prose.language).has(lower) || OPENERS.has(lower);
  if (lower === "i" || (CALENDAR.has(lower) && (!second || lower.endsWith("day")))) return rest();
  if (isFunctionWord && (opens || !second) && !isAcronym(first)) {
    return second && lower !== "the" ? doubtful(prose, words, rest()) : rest();
  }
  if (PART.test(lower) && (!second || second.text.length < 3)) return [];
  if (prose.language === "de") return germanNames(prose, words);

  // "…to plan A. They agreed" is two sentences.
  if (/^\p{Lu}\.$/u.test(first.text) && stopWordsOf(ENGLISH).has(second?.text.toLowerCase() ?? "a")) return rest();

  const cut = words.findIndex((word, at) => at > 0 && separates(words[at - 1] ?? word, word));
  if (cut > 0) {
    return doubtful(prose, words, [...namesInRun(prose, words.slice(0, cut)), ...namesInRun(prose, words.slice(cut))]);
  }
  const isPersonal = second && words.every(({ text }) => mayNamePerson(text));
  if (prose.isHeading && !isPersonal && words.some(isPlain)) return doubtful(prose, words, unusualParts(prose, words));
  if (!isPersonal && isInTitleCase(prose.text, words)) return doubtful(prose, words, []);
  if (!second) return loneName(prose, first, opens);
  if (words.every((word) => isShouted(word) || CALENDAR.has(word.text.toLowerCase()))) return [];
  const isSentence = readsAsSentence(words) || (prose.hasInLowerCase(lower) && !words.slice(1).some(isPlain));
  if (opens && !isPersonal && isPlain(first) && isSentence) return doubtful(prose, words, rest());

  const holder = words.findIndex((word) => word.gap.startsWith(" of "));
  const isOffice = OFFICES.has(words[holder - 1]?.text.toLowerCase() ?? "");
  const held = isOffice && !words.slice(holder).every(({ text }) => prose.hasInLowerCase(text));
  return [nameOf(prose, words, 0.9), ...(held ? namesInRun(prose, words.slice(holder)) : [])];
}

/** "Ana's Grafana" and "Slack for Acme" are two names each, but "King's College" and "Center for Health" are one. */
function separates(previous: Word, { gap }: Word): boolean {
  return /^['’]s| for /.test(gap) ? !isPlain(previous) : /^ (?:of|the) /.test(gap) && isAcronym(previous);
}

function loneName(prose: Prose, word: Word, opens: boolean): Found[] {
  const lower = word.text.toLowerCase();
  const singular = /[A-Z]s$/.test(word.text) ? lower.slice(0, -1) : lower;
  const isGeneric = word.text !== "US" && (NOT_NAMES.has(singular) || NOT_NAMES.has(lower.split("-", 1)[0] ?? ""));
  if (word.text.length < 2 || isGeneric || /^\d+(?:[A-Z]?[BKMX]|[AP]M)$|^[A-Z]-[a-z]|^FY\d/.test(word.text)) return [];
  if (isShouted(word)) return doubtful(prose, [word], []);
  if (/.\p{Lu}|\d/u.test(word.text) && !isPlain(word)) return [nameOf(prose, [word], 0.8)];
  if (isKnownProduct(word.text)) return [nameOf(prose, [word], 0.9)];
  const isWord =
    prose.isHeading ||
    (opens ? prose.language !== ENGLISH || mayOpenAsWord(word) : isCapitalisedNoun(prose.text, word)) ||
    ((opens || isPlain(word)) && prose.hasInLowerCase(word.text));
  return isWord ? doubtful(prose, [word], []) : [nameOf(prose, [word], opens || isPlain(word) ? 0.6 : 0.8)];
}

/** Every German noun has a capital, so a name needs two words, or a shape that no noun has. */
function germanNames(prose: Prose, words: Word[]): Found[] {
  const cut = words.findIndex((word) => /^ (?:der|den) /.test(word.gap) && word !== words[0]);
  if (cut > 0) return [...germanNames(prose, words.slice(0, cut)), ...germanNames(prose, words.slice(cut))];
  const [first] = words;
  if (!first) return [];
  if (words.length === 1) {
    const isUnusual = /\p{Lu}{2}|\p{Ll}\p{Lu}/u.test(first.text) || isKnownProduct(first.text);
    return isUnusual ? loneName(prose, first, false) : doubtful(prose, words, []);
  }
  const followsArticle = /\b(?:d(?:er|ie|as|e[mns])|ein(?:e[mnrs]?)?|unser(?:e[mnrs]?)?) $/i;
  const opensWithNoun =
    /^(?:Herrn?|Frau)$/.test(first.text) || (words.length > 2 && followsArticle.test(textBefore(prose.text, first)));
  return [nameOf(prose, words.slice(opensWithNoun ? 1 : 0), 0.7)];
}

/** The stretches of a run in title case that are no ordinary words. */
function unusualParts(prose: Prose, words: Word[]): Found[] {
  const parts: Word[][] = [[]];
  for (const word of words) {
    if (isPlain(word)) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  return parts.flatMap((part) => namesInRun(prose, part));
}

function doubtful(prose: Prose, words: Word[], otherwise: Found[]): Found[] {
  return [{ ...nameOf(prose, words, 0.7), otherwise }];
}

function nameOf({ text }: Prose, words: Word[], confidence: number): Found {
  const range = { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
  range.end += SEQUEL.exec(textAfter(text, range))?.[0].length ?? 0;
  const spoken = text.slice(range.start, range.end).replace(NICKNAME_INSIDE, " ");
  // "SLAs" is the plural of "SLA".
  return nameAt(text, range, "Other", confidence, keyOf(spoken.replace(/(?<=^[A-Z]{2,6})s$/, "")));
}
