import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "tokenizers";
import { z } from "zod";
import { messageOf } from "../../../errors.ts";
import { UnusableModelError } from "../errors.ts";
import { readSettings } from "./blueprint.ts";
import { BUILT_FILES, type Template } from "./manifest.ts";

/** Writes the model's `tokenizer.json`, from the vocabulary files of an older checkpoint if it has none. */
export async function writeTokenizer(source: string, target: string): Promise<Template> {
  const json = tokenizerJson(source);
  writeFileSync(join(target, BUILT_FILES.tokenizer), json, { flush: true });
  try {
    return await templateOf(Tokenizer.fromString(json));
  } catch (error) {
    throw new UnusableModelError(`its tokenizer cannot be used (${messageOf(error)}).`);
  }
}

function tokenizerJson(folder: string): string {
  const has = (file: string): boolean => existsSync(join(folder, file));
  if (has("tokenizer.json")) return readFileSync(join(folder, "tokenizer.json"), "utf8");
  if (has("vocab.json") && has("merges.txt")) return JSON.stringify(bytePairTokenizer(folder));
  if (has("vocab.txt")) return JSON.stringify(wordPieceTokenizer(folder));
  throw new UnusableModelError("it has no tokenizer.json, no vocab.txt, and no vocab.json with merges.txt.");
}

function bytePairTokenizer(folder: string): object {
  const vocab = readSettings(folder, "vocab.json", z.record(z.string(), z.int()));
  const merges = readLines(folder, "merges.txt").filter((line) => line !== "" && !line.startsWith("#version"));
  const spacing = { add_prefix_space: false, trim_offsets: true };
  const ends = { cls: ["<s>", vocab["<s>"]], sep: ["</s>", vocab["</s>"]] };
  return {
    model: { type: "BPE", vocab, merges },
    pre_tokenizer: { type: "ByteLevel", ...spacing },
    post_processor: { type: "RobertaProcessing", ...ends, ...spacing },
  };
}

function wordPieceTokenizer(folder: string): object {
  const vocab = Object.fromEntries(readLines(folder, "vocab.txt").map((token, id) => [token, id]));
  const settings = existsSync(join(folder, "tokenizer_config.json"))
    ? readSettings(folder, "tokenizer_config.json", z.object({ do_lower_case: z.boolean().optional() }))
    : {};
  const lowercase = settings.do_lower_case ?? true;
  return {
    model: {
      type: "WordPiece",
      vocab,
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
    },
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", vocab["[CLS]"]], sep: ["[SEP]", vocab["[SEP]"]] },
  };
}

function readLines(folder: string, file: string): string[] {
  return readFileSync(join(folder, file), "utf8").trimEnd().split(/\r?\n/);
}

/** Learns where the special tokens go by watching the tokenizer wrap a pair. */
async function templateOf(tokenizer: Tokenizer): Promise<Template> {
  tokenizer.disablePadding();
  tokenizer.disableTruncation();
  const pair = await tokenizer.encode("a", "a");
  const ids = pair.getIds();
  const special = pair.getSpecialTokensMask();
  const separatorStart = special.indexOf(1, special.indexOf(0));
  const secondStart = special.indexOf(0, separatorStart);
  if (separatorStart < 0 || secondStart < 0) throw new Error("it puts no separator between two texts");
  return {
    opening: ids.slice(0, special.indexOf(0)),
    separator: ids.slice(separatorStart, secondStart),
    closing: ids.slice(special.lastIndexOf(0) + 1),
    secondType: pair.getTypeIds()[secondStart] ?? 0,
  };
}
