import type { Box, PageWord } from "../../page-words.ts";
import { boxAround, centreOf, heightOf, middleOf, widthOf } from "./boxes.ts";
import { countOf, shareOf } from "./lists.ts";
import { RIGHT_TO_LEFT } from "./writing.ts";

/** The words of a page that run one way, turned and mirrored so that they run from the left. */
export interface Sheet {
  words: PageWord[];
  rules: Box[];
  edges: Box;
  isMirrored: boolean;
}

/** The sheet with the most words comes first. */
export function sheetsOf(words: PageWord[], rules: Box[], edges: Box): Sheet[] {
  return [...Map.groupBy(words, (word) => word.angle ?? 0)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([angle, words]) => {
      const isMirrored = runsRightToLeft(words);
      if (angle === 0 && !isMirrored) return { words, rules, edges, isMirrored };
      const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
      const isSlanted = angle % 90 !== 0;
      const turn = (box: Box): Box => {
        const x = (centreOf(box) * cos + middleOf(box) * sin) * (isMirrored ? -1 : 1);
        const y = middleOf(box) * cos - centreOf(box) * sin;
        const width = Math.abs(widthOf(box) * cos) + Math.abs(heightOf(box) * sin);
        const height = Math.abs(heightOf(box) * cos) + Math.abs(widthOf(box) * sin);
        return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
      };
      const turned = words.map((word) => ({ ...word, ...turn(word), asScanned: word.asScanned ?? boxAround([word]) }));
      return { words: turned, rules: isSlanted ? [] : rules.map(turn), edges: turn(edges), isMirrored };
    });
}

export function runsRightToLeft(words: PageWord[]): boolean {
  const count = countOf(words, (word) => RIGHT_TO_LEFT.test(word.text));
  return count > 0 && count / words.length > shareOf(words, (word) => /\p{L}/u.test(word.text)) / 2;
}

/** Takes a line's words from the side where its paragraph starts, and reverses each stretch that runs the other way. */
export function inLogicalOrder(words: PageWord[], isFromRight: boolean): PageWord[] {
  const ordered: PageWord[] = [];
  let against: PageWord[] = [];
  let neutral: PageWord[] = [];
  const close = () => {
    for (const word of against.reverse().concat(neutral)) ordered.push(word);
    [against, neutral] = [[], []];
  };
  for (const word of words) {
    if (!/\p{L}/u.test(word.text)) neutral.push(word);
    else if (RIGHT_TO_LEFT.test(word.text) === isFromRight) {
      close();
      ordered.push(word);
    } else {
      // A number belongs to the Latin word before it, which in a line from the right comes after it.
      if (against.length === 0 && !(isFromRight && neutral.every(({ text }) => /^[\d.,]*\d$/.test(text)))) close();
      for (const next of [...neutral.splice(0), word]) against.push(next);
    }
  }
  close();
  return ordered;
}
