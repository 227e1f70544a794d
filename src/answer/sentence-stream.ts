import { sentencesOf } from "../text/sentences.ts";
import type { Claim } from "./shapes.ts";

export interface WrittenSentence {
  text: string;
  /** The passage numbers that the model gave, which may not exist. */
  cited: number[];
  layout: Claim["layout"];
}

// "[1]", "[1, 3]", "[^2]" and "【2】", but not the index in "items[0]".
const MARKER = /\s*[[【]\^?([1-9]\d{0,2}(?:\s*[,，;]\s*\d{1,3})*)[\]】]/g;
const THINKING = /<think>[\s\S]*?(?:<\/think>|$)/g;

/** Regroups a model's text into whole sentences. A sentence is held until the next begins, as its markers may follow it. */
export async function* writtenSentences(deltas: AsyncIterable<string>): AsyncGenerator<WrittenSentence> {
  let text = "";
  let sent = 0;
  for await (const delta of deltas) {
    text += delta;
    if (!/\s|[^\x20-\x7e]/.test(delta)) continue;
    // Only whole words are judged: "[1" may yet become a marker, and "<thi" a tag.
    const settled = parse(text.replace(/(?<![\x21-\x7e])[\x21-\x7e]+$/, "").replace(/[[【][\d\s,，;^]*$/, "")).slice(
      sent,
      -1,
    );
    sent += settled.length;
    yield* settled;
  }
  yield* parse(text).slice(sent);
}

function parse(text: string): WrittenSentence[] {
  const sentences: WrittenSentence[] = [];
  for (const line of text.replace(THINKING, "").split("\n")) {
    const bullet = /^\s*(?:[-*•]|\d{1,2}[.)])(?:\s+|$)/.exec(line)?.[0];
    const markers: { at: number; numbers: number[] }[] = [];
    let removed = 0;
    const prose = line
      .slice(bullet?.length)
      .replace(/^#+ |\*\*|`/g, "")
      .replace(MARKER, (marker, numbers: string, at: number) => {
        markers.push({ at: at - removed, numbers: numbers.split(/\D+/).map(Number) });
        removed += marker.length;
        return "";
      });
    const ranges = sentencesOf(prose).filter(({ start, end }) => /[\p{L}\p{N}]/u.test(prose.slice(start, end)));
    const first = sentences.length;
    for (const [at, { start, end }] of ranges.entries()) {
      sentences.push({
        text: prose.slice(start, end),
        cited: [],
        layout: at > 0 ? "continues" : bullet ? "item" : "paragraph",
      });
    }
    for (const { at, numbers } of markers) {
      const within = Math.max(
        0,
        ranges.findLastIndex((range) => range.start < at),
      );
      sentences[ranges.length > 0 ? first + within : first - 1]?.cited.push(...numbers);
    }
  }
  return sentences;
}
