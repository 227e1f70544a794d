import type { Range } from "../../../text/document.ts";
import type { PageWord } from "../../page-words.ts";
import { heightOf } from "./boxes.ts";
import type { Hyphen } from "./hyphens.ts";
import type { Line } from "./lines.ts";
import { inLogicalOrder, runsRightToLeft } from "./upright.ts";
import { ENDS_IN_HYPHEN, ENDS_UNSPACED, RIGHT_TO_LEFT, STARTS_UNSPACED } from "./writing.ts";

export interface PlacedWord extends Range {
  word: PageWord;
  page: number;
}

/** The text of some lines, and where each word lies in it. */
export interface Wording {
  text: string;
  words: PlacedWord[];
}

export interface Spelling {
  judgeHyphen(before: string, after: string): Hyphen;
  isMirrored(line: Line): boolean;
  escape(text: string): string;
}

export function wordingOf(lines: Line[], { judgeHyphen, isMirrored, escape: escaped }: Spelling): Wording {
  const pieces: string[] = [];
  const words: PlacedWord[] = [];
  let end = 0;
  const all = lines.flatMap((line) => line.words);
  const isMixed = all.some(({ text }) => RIGHT_TO_LEFT.test(text));
  const isFromRight = isMixed && runsRightToLeft(all);
  const ordered = (line: Line) => {
    const fromStart = isFromRight === isMirrored(line) ? line.words : line.words.toReversed();
    return isMixed ? inLogicalOrder(fromStart, isFromRight) : fromStart;
  };
  for (const line of lines)
    ordered(line).forEach((word, at) => {
      const previous = words.at(-1);
      const before = previous?.word.text ?? "";
      const hyphen = at === 0 && ENDS_IN_HYPHEN.test(before) ? judgeHyphen(before, word.text) : undefined;
      if (previous && hyphen === "soft") {
        pieces.push(pieces.pop()?.slice(0, -1) ?? "");
        previous.end = --end;
      } else if (previous && hyphen !== "hard" && !(at === 0 ? runsOver(before, word) : touches(previous.word, word))) {
        pieces.push(" ");
        end++;
      }
      const text = escaped(word.text);
      pieces.push(text);
      words.push({ word, page: line.page, start: end, end: end + text.length });
      end += text.length;
    });
  return { text: pieces.join(""), words };
}

/** Whether the end of a line stands for no space. */
function runsOver(before: string, { text }: PageWord): boolean {
  if (ENDS_UNSPACED.test(before) || STARTS_UNSPACED.test(text)) return !/\p{sc=Hangul}/u.test(before + text);
  return (
    /\p{L}—$|\d–$/u.test(before) || (/^(https?:|www\.)/.test(before) && /[/_=?&-]$/.test(before) && /[/.]\w/.test(text))
  );
}

function touches(before: PageWord, word: PageWord): boolean {
  if (Math.max(word.text.charCodeAt(0), before.text.charCodeAt(before.text.length - 1)) < 0xe00) return false;
  const gap = (word.left - before.right) / heightOf(word);
  const sides = Number(ENDS_UNSPACED.test(before.text)) + Number(STARTS_UNSPACED.test(word.text));
  // OCR cuts such text into words, and measures their ink.
  return (sides > 0 && gap < 0.15) || (sides === 2 && word.order === undefined && gap < 0.8);
}
