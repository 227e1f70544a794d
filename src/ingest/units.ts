import type { Block, Range, Unit } from "../text/document.ts";
import { sentencesOf, trimRange } from "../text/sentences.ts";

const TOKEN =
  /[A-Z]?[a-z]+|[A-Z]{1,2}|\d{1,2}|[\p{Script=Cyrillic}\p{Script=Greek}\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Devanagari}\p{Script=Thai}]{1,3}|\S/gu;
const ADDRESS = /\w@\w|:\/\//g;

/**
 * About as many tokens as a word-piece tokenizer makes, and for ordinary text slightly more. It is an estimate because
 * text must be searchable before any model has been downloaded, and must not be cut anew when the model changes.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const piece of text.match(TOKEN) ?? []) tokens += 1 + Math.max(0, piece.length - 6) / 4;
  // The words of an address are often ones that the tokenizer must cut up.
  return tokens + 2 * (text.match(ADDRESS)?.length ?? 0);
}

export interface SizedUnit extends Unit {
  tokens: number;
}

/** A block's sentences, lines or single row, each cut further if it alone has more tokens than `most`. */
export function unitsOf(text: string, block: Block, blockNumber: number, most: number): SizedUnit[] {
  const content = text.slice(block.start, block.end);
  return rangesOf(content, block)
    .flatMap((range) => cut(content, range, most))
    .map(({ start, end, tokens }) => ({
      start: block.start + start,
      end: block.start + end,
      kind: block.kind,
      block: blockNumber,
      tokens,
    }));
}

function rangesOf(content: string, { kind }: Block): Range[] {
  if (kind === "paragraph" || kind === "item") return sentencesOf(content);
  if (kind !== "code") return [{ start: 0, end: content.length }];
  return [...content.matchAll(/\S.*/g)].map((line) => trimRange(content, line.index, line.index + line[0].length));
}

function cut(content: string, range: Range, most: number): (Range & { tokens: number })[] {
  const part = content.slice(range.start, range.end);
  const tokens = estimateTokens(part);
  if (tokens <= most) return [{ ...range, tokens }];

  const middle = Math.floor(part.length / 2);
  const reach = Math.min(200, Math.floor(part.length / 4));
  const near = part.slice(middle - reach, middle + reach);
  const boundary = [/(?<=[.!?])\s/, /\s\|\s|(?<=[;:,，；、])\s?/, /\s/]
    .map((pattern) => near.search(pattern))
    .find((at) => at >= 0);
  let at = range.start + (boundary === undefined ? middle : middle - reach + boundary);
  if (/[\udc00-\udfff]/.test(content.charAt(at))) at++;
  return [trimRange(content, range.start, at), trimRange(content, at, range.end)]
    .filter((half) => half.end > half.start)
    .flatMap((half) => cut(content, half, most));
}
