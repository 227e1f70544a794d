import { basename } from "node:path";
import { z } from "zod";
import { invalidInput, Problem } from "../../errors.ts";
import { parseJson } from "../../text/parse-json.ts";
import { storable } from "../../text/storable.ts";
import { encodingOf } from "../decode.ts";
import { DocumentBuilder } from "../document-builder.ts";
import { LONGEST_EXTERNAL_ID } from "../limits.ts";
import { readPlainText } from "../plain-text.ts";
import type { FileEntry, OpenFile } from "../reader.ts";
import { appendList } from "./append-json.ts";
import { type JsonNode, jsonTreeOf } from "./json-tree.ts";
import { type Line, linesOf } from "./lines-of.ts";

const SAMPLED_LINES = 200;
const RECORDS_AT_ONCE = 1000;
/** Low, so that a corpus stays one when an export goes partly wrong. */
const LEAST_SHARE_OF_DOCUMENTS = 0.25;

const identifier = z.union([z.string().min(1).max(LONGEST_EXTERNAL_ID), z.int()]).nullish();
const identified = z.object({ id: identifier, _id: identifier });
const record = identified.extend({ title: z.string().nullish(), text: z.string() });

/** A corpus has one document a line, `{id or _id, title?, text}`. Any other file is one document of records. */
export function readJsonLines(file: OpenFile): Iterable<FileEntry> {
  const encoding = encodingOf(file.bytes);
  const lines = () => linesOf(file.bytes, encoding);
  return isCorpus(lines()) ? readCorpus(lines()) : [readRecords(file, lines())];
}

export function isCorpus(lines: Iterable<Line>): boolean {
  let [sampled, documents] = [0, 0];
  for (const { text } of lines) {
    const parsed = parseJson(text);
    // A line that is not JSON is damage in either kind of file.
    if ("problem" in parsed) continue;
    if (idOf(record.safeParse(parsed.value).data) !== undefined) documents++;
    if (++sampled === SAMPLED_LINES) break;
  }
  return documents >= sampled * LEAST_SHARE_OF_DOCUMENTS;
}

/** A bad line is reported, and the others go on. */
export function* readCorpus(lines: Iterable<Line>): Generator<FileEntry> {
  const firstLines = new Map<string, number>();
  for (const { number, text } of lines) {
    const entry = readLine(text);
    const firstLine = "externalId" in entry ? firstLines.get(entry.externalId) : undefined;
    if ("externalId" in entry && !firstLine) firstLines.set(entry.externalId, number);
    if ("problem" in entry) yield { ...entry, problem: `line ${number}: ${entry.problem}` };
    else if (!firstLine) yield entry;
    else
      yield {
        problem: `line ${number}: the id "${entry.externalId}" is already on line ${firstLine}`,
        id: entry.externalId,
      };
  }
}

function readRecords(file: OpenFile, lines: Iterable<Line>): FileEntry {
  const builder = new DocumentBuilder();
  const bad: number[] = [];
  const records: JsonNode[] = [];
  for (const { number, text } of lines) {
    file.advance();
    try {
      const tree = jsonTreeOf(text, number);
      if (tree) records.push({ ...tree, key: String(number) });
    } catch (error) {
      if (!(error instanceof Problem) || error.kind !== "invalid") throw error;
      bad.push(number);
    }
    if (records.length === RECORDS_AT_ONCE) appendList(builder, records.splice(0), "");
  }
  appendList(builder, records, "");
  if (bad.length > 0)
    file.leaveOut(`line ${bad[0]}${bad.length > 1 ? ` and ${bad.length - 1} more` : ""}`, "it is not valid JSON");
  return { externalId: file.name, document: builder.finish(basename(file.name), "") };
}

function readLine(line: string): Exclude<FileEntry, { skipped: unknown }> {
  const parsed = parseJson(line);
  if ("problem" in parsed) return parsed;
  const { data, error } = record.safeParse(parsed.value);
  if (!data) return { problem: invalidInput(error).message, id: idOf(identified.safeParse(parsed.value).data) };
  const id = idOf(data);
  if (id === undefined) return { problem: 'it has no "id" or "_id"' };
  const document = readPlainText(storable(data.text).normalize(), storable(data.title?.trim() ?? "").normalize());
  return { externalId: id, document };
}

function idOf(line: z.infer<typeof identified> | undefined): string | undefined {
  const id = line?.id ?? line?._id ?? undefined;
  return id === undefined ? undefined : storable(String(id));
}
