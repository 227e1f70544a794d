import { basename } from "node:path";
import { decode } from "../decode.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { LIMITS } from "../limits.ts";
import { withoutPrivateKey } from "../private-key.ts";
import type { FileEntry, OpenFile } from "../reader.ts";
import { appendJson } from "./append-json.ts";
import { readJsonLines } from "./json-lines.ts";
import { jsonTreeOf } from "./json-tree.ts";

/** A first line that is a whole object, and then another object. Many tools name such a file `.json`. */
const JSON_LINES = /^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/;

/** The first line of one value that is laid out over many. */
const ONE_VALUE = /^\s*[[{][ \t]*[\r\n]/;

export function readLinesOrJson(file: OpenFile): Iterable<FileEntry> {
  const opening = new TextDecoder().decode(file.bytes.subarray(0, 100));
  return ONE_VALUE.test(opening) && file.bytes.length <= LIMITS.textBytes ? readJson(file) : readJsonLines(file);
}

export function readJson(file: OpenFile): Iterable<FileEntry> {
  const json = withoutPrivateKey(decode(file.bytes));
  if (JSON_LINES.test(json)) return readJsonLines(file);
  const builder = new DocumentBuilder();
  const tree = jsonTreeOf(json);
  file.advance();
  if (tree) appendJson(builder, tree);
  return [{ externalId: file.name, document: builder.finish(basename(file.name), "") }];
}
