// One thread holds the tokenizers for all lanes: a multilingual one takes more memory than its model.
import type { Tokenizer } from "tokenizers";
import { gate, serve } from "./serve.ts";

export interface TokenizeRequest {
  tokenizerPath: string;
  texts: string[];
  withOffsets: boolean;
}

/** A whole text, without special tokens. */
export interface Tokens {
  ids: Int32Array;
  /** Each token's start and end in UTF-16 units, without the space around it. Empty unless asked for. */
  offsets: Int32Array;
}

const library = await gate.pass(() => import("tokenizers"));
const tokenizers = new Map<string, Tokenizer>();

serve(
  ({ tokenizerPath, texts, withOffsets }: TokenizeRequest): Promise<Tokens[]> =>
    gate.pass(() => {
      const tokenizer = tokenizers.get(tokenizerPath) ?? load(tokenizerPath);
      return Promise.all(texts.map((text) => tokenize(tokenizer, text, withOffsets)));
    }),
);

function load(path: string): Tokenizer {
  const tokenizer = library.Tokenizer.fromFile(path);
  tokenizer.disablePadding();
  tokenizer.disableTruncation();
  tokenizers.set(path, tokenizer);
  return tokenizer;
}

async function tokenize(tokenizer: Tokenizer, text: string, withOffsets: boolean): Promise<Tokens> {
  const encoding = await tokenizer.encode(text.toWellFormed(), null, { addSpecialTokens: false });
  return {
    ids: Int32Array.from(encoding.getIds()),
    offsets: withOffsets ? utf16Offsets(text, encoding.getOffsets()) : new Int32Array(),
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
