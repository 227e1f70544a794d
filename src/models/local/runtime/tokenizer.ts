import { readFileSync } from "node:fs";
import { Tokenizer } from "tokenizers";
import { Unigram } from "./unigram.ts";

/** A whole text, without special tokens. */
export interface Tokens {
  ids: Int32Array;
  /** Each token's start and end in UTF-16 units, without the space around it. Empty unless asked for. */
  offsets: Int32Array;
}

export type Tokenize = (text: string) => Promise<Tokens>;

interface TokenizerFile {
  added_tokens?: { special: boolean }[];
  model: { type?: string; vocab: [string, number][]; unk_id?: number | null; byte_fallback?: boolean };
}

export function loadTokenizer(path: string, withOffsets: boolean): Tokenize {
  const json = readFileSync(path, "utf8");
  return (withOffsets ? undefined : compactTokenizer(JSON.parse(json))) ?? libraryTokenizer(json, withOffsets);
}

function libraryTokenizer(json: string, withOffsets: boolean): Tokenize {
  const tokenizer = Tokenizer.fromString(json);
  tokenizer.disablePadding();
  tokenizer.disableTruncation();
  return async (text) => {
    const encoding = await tokenizer.encode(text.toWellFormed(), null, { addSpecialTokens: false });
    return {
      ids: Int32Array.from(encoding.getIds()),
      offsets: withOffsets ? utf16Offsets(text, encoding.getOffsets()) : new Int32Array(),
    };
  };
}

/** For a plain Unigram vocabulary, the library only normalises and finds the words. */
function compactTokenizer({ model, added_tokens: added = [], ...settings }: TokenizerFile): Tokenize | undefined {
  if (model.type !== "Unigram" || typeof model.unk_id !== "number") return undefined;
  if (model.byte_fallback || added.some((token) => !token.special)) return undefined;
  const stages = Tokenizer.fromString(JSON.stringify({ ...settings, model: { type: "Unigram", vocab: [["?", 0]] } }));
  return tokenizeWith(stages, new Unigram(model.vocab, model.unk_id));
}

function tokenizeWith(stages: Tokenizer, unigram: Unigram): Tokenize {
  const normalizer = stages.getNormalizer();
  const preTokenizer = stages.getPreTokenizer();
  return async (text) => {
    const normalized = normalizer?.normalizeString(text.toWellFormed()) ?? text.toWellFormed();
    const words = preTokenizer?.preTokenizeString(normalized).map(([word]) => word) ?? [normalized];
    return { ids: Int32Array.from(words.flatMap((word) => unigram.split(word))), offsets: new Int32Array() };
  };
}

/** The library counts code points, and some tokenizers count the space before a word as part of it. */
function utf16Offsets(text: string, codePointOffsets: number[][]): Int32Array {
  const unitAt = [0];
  let units = 0;
  for (const codePoint of text) {
    units += codePoint.length;
    unitAt.push(units);
  }
  return Int32Array.from(
    codePointOffsets.flatMap(([from = 0, to = 0]) => {
      const end = unitAt[to] ?? units;
      const token = text.slice(unitAt[from] ?? units, end).trimStart();
      const start = end - token.length;
      return [start, start + token.trimEnd().length];
    }),
  );
}
