import { open, readFile } from "node:fs/promises";
import { z } from "zod";
import { mergeTraces, type TraceRecord } from "#sdk";
import { SqliteStore } from "#sdk/stores";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { readRequest } from "./otlp/read-request.ts";
import { type ReceivedSpan, receivedSpansOf } from "./save-spans.ts";
import { spanDetail } from "./shapes.ts";

const LARGEST_MB = 500;
const MOST_FROM_A_DATABASE = 100_000;

const span = spanDetail.omit({ hidden: true }).loose();
const traceRecord = span.extend({ traceId: z.string().regex(/^[\da-f]{32}$/), spans: z.array(span) });

export interface TraceFile {
  spans: ReceivedSpan[];
  /** What was left out, and why. */
  faults: string[];
}

/** Reads the SDK's traces or OTLP's JSON, as one document or one a line, or the database of a `SqliteStore`. */
export async function readTraceFile(path: string): Promise<TraceFile> {
  const records: TraceRecord[] = [];
  const file: TraceFile = { spans: [], faults: [] };
  const documents = await documentsIn(path).catch((cause: unknown) => {
    throw new Problem("invalid", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  });
  for (const [place, read] of documents) {
    try {
      for (const item of [read()].flat()) {
        if (Object.hasOwn(Object(item), "resourceSpans")) {
          const { spans, faults } = readRequest(item);
          for (const one of spans) file.spans.push(one);
          for (const fault of new Set(faults)) file.faults.push(`${place}: ${fault}`);
        } else {
          const { error } = traceRecord.safeParse(item);
          if (error) file.faults.push(`${place}: not a trace (${invalidInput(error).message})`);
          else records.push(item as TraceRecord);
        }
      }
    } catch (error) {
      file.faults.push(`${place}: ${messageOf(error)}`);
    }
  }
  return { ...file, spans: file.spans.concat(mergeTraces(records).flatMap(receivedSpansOf)) };
}

async function documentsIn(path: string): Promise<[place: string, read: () => unknown][]> {
  await using handle = await open(path);
  const { buffer } = await handle.read(Buffer.alloc(15), 0, 15, 0);
  if (String(buffer) === "SQLite format 3") {
    const { default: Sqlite } = await import("better-sqlite3");
    const database = new Sqlite(path, { readonly: true });
    const traces = await new SqliteStore(database)
      .list({ limit: MOST_FROM_A_DATABASE })
      .finally(() => database.close());
    return [[path, () => traces]];
  }
  if ((await handle.stat()).size > LARGEST_MB * 1e6)
    throw new Error(`it is larger than the limit of ${LARGEST_MB} MB.`);
  const text = new TextDecoder().decode(await readFile(path));
  try {
    const whole: unknown = JSON.parse(text);
    return [[path, () => whole]];
  } catch {
    return text.split("\n").flatMap((line, at) => (line.trim() ? [[`${path}:${at + 1}`, () => JSON.parse(line)]] : []));
  }
}
