import { basename } from "node:path";
import { parseJson } from "../../text/parse-json.ts";
import { decode } from "../decode.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS } from "../limits.ts";
import type { FileEntry, OpenFile } from "../reader.ts";
import { appendJson } from "./append-json.ts";
import { isCorpus, readCorpus, readJsonLines } from "./json-lines.ts";
import { jsonTreeOf } from "./json-tree.ts";

/** A first line that is a whole object, and then another object. Many tools name such a file `.json`. */
const JSON_LINES = /^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/;

/** A list, or an object that is laid out over many lines. */
const MAY_BE_ONE_VALUE = /^\s*(?:\[|\{[ \t]*[\r\n])/;

/** A `.jsonl` file may have been saved as one value. A corpus then keeps its documents. */
export function readLinesOrJson(file: OpenFile): Iterable<FileEntry> {
  const opening = new TextDecoder().decode(file.bytes.subarray(0, 100));
  const whole =
    MAY_BE_ONE_VALUE.test(opening) && file.bytes.length <= LIMITS.textBytes && parseJson(decode(file.bytes));
  if (!whole || "problem" in whole) return readJsonLines(file);
  const lines = [whole.value].flat().map((value, at) => ({ number: at + 1, text: JSON.stringify(value) }));
  return isCorpus(lines) ? readCorpus(lines) : readJson(file);
}

export function readJson(file: OpenFile): Iterable<FileEntry> {
  const json = decode(file.bytes);
  if (JSON_LINES.test(json)) return readJsonLines(file);
  const builder = new DocumentBuilder();
  const tree = jsonTreeOf(json);
  file.advance();
  if (tree) appendJson(builder, tree);
  return [{ externalId: file.name, document: builder.finish(basename(file.name), "") }];
}
