import type { Range } from "../../text/document.ts";
import { matchesOf, rangeOf, textAfter, textBefore } from "./found.ts";

// Only letters that have a case, so that a name ends where Chinese goes on.
const LETTER = String.raw`[\p{Lu}\p{Ll}\p{M}\p{N}]`;
const WORD = [
  String.raw`(?:\p{Lu}\.){2,6}`,
  String.raw`(?:\p{Lu}|St|Mt|Dr|Jr|Mr|Mrs|Ms|Prof)\.(?= \p{Lu})`,
  String.raw`[CF](?:\+\+|#)`,
  String.raw`(?:(?:al|el|d|l)['’-]|mac|[a-z]|\d{1,2})?\p{Lu}${LETTER}{0,40}(?:(?:-(?!\p{Ll}{3,20}ed\b)|&|['’](?!(?:s|ll|re|ve|d|m)\b))${LETTER}{1,40}){0,4}`,
].join("|");
const PARTICLE = "of|the|de|del|della|di|da|dos|du|la|le|van|von|der|den|bin|ibn|al|y|upon|for|&";
const NICKNAME = String.raw`\s?["“]\s?\p{Lu}\p{Ll}{1,20}["”]\s`;
const GAP = String.raw`(?:(?:['’]s)?[ \u00a0](?:(?:${PARTICLE}) ){0,2}|${NICKNAME}|- (?=\p{Lu}))`;
const RUN = new RegExp(`(?<!${LETTER})(?:${WORD})(?:${GAP}(?:${WORD})){0,11}(?!${LETTER})`, "gu");
const WORDS = new RegExp(WORD, "gu");
export const NICKNAME_INSIDE = new RegExp(NICKNAME, "u");

const TITLE_WORD = String.raw`[\p{Lu}\p{N}][\p{L}\p{M}\p{N}'’.:,!?&-]{0,30}`;
const MINOR = `a|an|and|as|at|by|from|in|is|it|on|or|to|with|un|une|des|les|et|el|en|und|${PARTICLE}`;
const QUOTED = new RegExp(
  String.raw`["“] ?((?=\p{Lu})${TITLE_WORD}(?: (?:(?:${MINOR}) ){0,3}${TITLE_WORD}){0,11}?)(?<![,.])[,.]? ?["”]|《([^《》\n\ufffc]{1,40})》`,
  "dgu",
);

export interface Word extends Range {
  text: string;
  /** What stands between it and the word before. */
  gap: string;
}

export function capitalisedRuns(sentence: string): Word[][] {
  return matchesOf(sentence, RUN).map(({ 0: run, index }) => {
    if (/^\p{L}+$/u.test(run)) return [{ text: run, gap: "", start: index, end: index + run.length }];
    let previousEnd = 0;
    return matchesOf(run, WORDS).map((word) => {
      const { start, end } = rangeOf(word);
      const gap = run.slice(previousEnd, start);
      previousEnd = end;
      return { text: word[0], gap, start: index + start, end: index + end };
    });
  });
}

/** The titles of works, which may hold words that would end a run: "Sleeping at Last". */
export function quotedTitles(sentence: string): Range[] {
  if (!/["“《]/.test(sentence)) return [];
  return matchesOf(sentence, QUOTED).flatMap((match) => {
    const [start, end] = match.indices?.[1] ?? match.indices?.[2] ?? [0, 0];
    const isInsideName =
      /\p{Lu}[\p{Ll}.]+ ?$/u.test(textBefore(sentence, rangeOf(match))) &&
      /^ \p{Lu}/u.test(textAfter(sentence, rangeOf(match)));
    return isInsideName ? [] : { start, end };
  });
}
