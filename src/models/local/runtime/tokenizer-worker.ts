// One thread holds the tokenizers for all lanes.
import { gate, serve } from "./serve.ts";
import type { Tokenize, Tokens } from "./tokenizer.ts";

export interface TokenizeRequest {
  tokenizerPath: string;
  texts: string[];
  withOffsets: boolean;
}

const { loadTokenizer } = await gate.pass(() => import("./tokenizer.ts"));
const tokenizers = new Map<string, Tokenize>();

serve(
  ({ tokenizerPath, texts, withOffsets }: TokenizeRequest): Promise<Tokens[]> =>
    gate.pass(() => {
      const key = `${withOffsets} ${tokenizerPath}`;
      const tokenize = tokenizers.get(key) ?? loadTokenizer(tokenizerPath, withOffsets);
      tokenizers.set(key, tokenize);
      return Promise.all(texts.map(tokenize));
    }),
);
