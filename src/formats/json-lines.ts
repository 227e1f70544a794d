import { z } from "zod";
import { invalidInput, messageOf } from "../errors.ts";
import { storable } from "../text/storable.ts";
import { decode } from "./decode.ts";
import { LONGEST_EXTERNAL_ID } from "./limits.ts";
import { readPlainText } from "./plain-text.ts";
import type { FileEntry, OpenFile } from "./reader.ts";

const identifier = z.union([z.string().min(1).max(LONGEST_EXTERNAL_ID), z.int()]).nullish();
const identified = z.object({ id: identifier, _id: identifier });
const record = identified.extend({ title: z.string().nullish(), text: z.string() });

/** One document a line: `{id or _id, title?, text}`. A bad line is reported, and the others go on. */
export function* readJsonLines({ bytes }: OpenFile): Generator<FileEntry> {
  const firstLines = new Map<string, number>();
  for (const [index, line] of decode(bytes).split("\n").entries()) {
    if (!line.trim()) continue;
    const entry = readLine(line);
    const firstLine = "externalId" in entry ? firstLines.get(entry.externalId) : undefined;
    if ("externalId" in entry && !firstLine) firstLines.set(entry.externalId, index + 1);
    if ("problem" in entry) yield { ...entry, problem: `line ${index + 1}: ${entry.problem}` };
    else if (!firstLine) yield entry;
    else
      yield {
        problem: `line ${index + 1}: the id "${entry.externalId}" is already on line ${firstLine}`,
        id: entry.externalId,
      };
  }
}

function readLine(line: string): Exclude<FileEntry, { skipped: unknown }> {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return { problem: `not valid JSON (${messageOf(error)})` };
  }
  const { data, error } = record.safeParse(value);
  if (!data) return { problem: invalidInput(error).message, id: idOf(identified.safeParse(value).data) };
  const id = idOf(data);
  if (id === undefined) return { problem: 'it has no "id" or "_id"' };
  const document = readPlainText(storable(data.text), storable(data.title?.trim() ?? ""));
  return { externalId: id, document };
}

function idOf(line: z.infer<typeof identified> | undefined): string | undefined {
  const id = line?.id ?? line?._id ?? undefined;
  return id === undefined ? undefined : storable(String(id));
}
