import type { Block, Document } from "../text/document.ts";
import { trimRange } from "../text/sentences.ts";

const ITEM = /^(?:[-*•]|\d{1,3}[.)])\s+(?=\S)/;
const HEADING = /^#{1,6} +(?=\S)/;
const SHORTEST_WRAPPED_LINE = 45;

/** Keeps the text exactly as it is. A line is a block of its own, unless it carries on a wrapped paragraph. */
export function readPlainText(text: string, title: string): Document {
  const blocks: Block[] = [];
  let previous = "";
  for (const match of text.matchAll(/^.*$/gm)) {
    const { start, end } = trimRange(text, match.index, match.index + match[0].length);
    const line = text.slice(start, end);
    const [item, heading, last] = [ITEM.exec(line)?.[0], HEADING.exec(line)?.[0], blocks.at(-1)];
    if (item) blocks.push({ kind: "item", level: 1, marker: item.trim(), start: start + item.length, end });
    else if (heading)
      blocks.push({ kind: "heading", level: heading.trim().length, start: start + heading.length, end });
    else if (line && last && last.kind !== "heading" && carriesOn(previous, line)) last.end = end;
    else if (line) blocks.push({ kind: "paragraph", start, end });
    previous = line;
  }
  return { title, text, blocks, links: [] };
}

function carriesOn(previous: string, line: string): boolean {
  // Log lines start with a time, and fields with a name and a colon.
  const isRecord = /^(?:\[?\d{2,4}[-:/]\d|[\p{L} _-]{1,25}:\s)/u.test(line);
  return previous.length >= SHORTEST_WRAPPED_LINE && !isRecord;
}
