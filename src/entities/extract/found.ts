import type { Range } from "../../text/document.ts";
import type { EntityType, Mention } from "../mention.ts";
import { keyOf } from "../name-key.ts";

/** A mention, before the rest of its source has had its say. */
export interface Found extends Mention {
  /** Set on a doubtful name: what stands in its place, unless the source surely uses the name elsewhere. */
  otherwise?: Found[];
}

export function nameAt(text: string, { start, end }: Range, type: EntityType, confidence: number, key?: string): Found {
  const label = text.slice(start, end);
  return { start, end, label, key: key ?? keyOf(label), type, role: "name", confidence };
}

export function rangeOf(match: RegExpExecArray): Range {
  return { start: match.index, end: match.index + match[0].length };
}

export function shifted(found: Found, by: number): Found {
  const otherwise = found.otherwise?.map((other) => shifted(other, by));
  return { ...found, start: found.start + by, end: found.end + by, otherwise };
}

/** For a name that a chunk has through its title or headings. */
export function outsideText(mention: Mention): Mention {
  return { ...mention, start: 0, end: 0 };
}

const BLANK = "\ufffc";

/** Hides what one rule has taken from the next, and moves nothing. */
export function blankOut(text: string, taken: Range[]): string {
  if (taken.length === 0) return text;
  let result = "";
  for (const { start, end } of taken.toSorted((a, b) => a.start - b.start)) {
    result = (result + text.slice(result.length, start)).padEnd(end, BLANK);
  }
  return result + text.slice(result.length);
}

const CONTEXT = 40;

export function textBefore(text: string, { start }: Range): string {
  return text.slice(Math.max(0, start - CONTEXT), start);
}

export function textAfter(text: string, { end }: Range): string {
  return text.slice(end, end + CONTEXT);
}

/** `matchAll` copies its pattern on every call, which for a long pattern costs more than searching a sentence. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
