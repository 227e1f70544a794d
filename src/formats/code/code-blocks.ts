import type { Block, Range } from "../../text/document.ts";

/** About what a chunk holds of code. */
const LONGEST_BLOCK = 600;
const MOST_LEVELS = 6;
const DEFINITION =
  /^(?:(?:export|default|public|private|protected|static|async|pub) )*(?:function|class|interface|struct|enum|impl|trait|def|fn|func|fun|sub|create|resource) /i;
/** Comments, decorators and attributes belong to the definition below them. */
const LEAD_IN = /^(?:[#@*[]|\/[/*]|--)/;
const CLOSER = /^(?:[})\]]|end\b|<\/)/;

export interface CodeLine extends Range {
  /** From 1. */
  number: number;
  indent: number;
  mayOpenBlock: boolean;
}

/** The lines that are not blank, with their indentation. */
export function codeLinesOf(text: string): CodeLine[] {
  const lines: CodeLine[] = [];
  let start = 0;
  let previous = "";
  for (const [at, line] of text.split("\n").entries()) {
    const content = line.trim();
    if (content) {
      const mayOpenBlock = previous ? DEFINITION.test(content) && !LEAD_IN.test(previous) : !CLOSER.test(content);
      const indent = line.length - line.trimStart().length;
      lines.push({ start, end: start + indent + content.length, number: at + 1, indent, mayOpenBlock });
    }
    start += line.length + 1;
    previous = content;
  }
  return lines;
}

/** Cuts between top-level definitions. One that is too long is cut between its members, and so on inwards. */
export function codeBlocksOf(lines: CodeLine[], level = 0): Block[] {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return [];
  const openers = lines.filter((line) => line.mayOpenBlock && line !== first);
  const outermost = openers.reduce((least, line) => Math.min(least, line.indent), Number.POSITIVE_INFINITY);
  const isTooLong = last.end - first.start > LONGEST_BLOCK && level < MOST_LEVELS;
  if (openers.length === 0 || (outermost > 0 && !isTooLong))
    return [{ kind: "code", start: first.start, end: last.end }];

  const groups: CodeLine[][] = [];
  for (const line of lines) {
    if (line === first || (line.mayOpenBlock && line.indent === outermost)) groups.push([]);
    groups.at(-1)?.push(line);
  }
  return groups.flatMap((group) => codeBlocksOf(group, level + 1));
}
