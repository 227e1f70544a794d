import type { Reader } from "../access/reader.ts";
import type { Database } from "../store/store.ts";
import { readableAmong } from "./read-sources.ts";

/** The stored results all of whose sources, listed as JSON, the reader may still read. */
export async function standingAmong<Row extends { sourceIds: string }>(
  db: Database,
  reader: Reader,
  rows: Row[],
): Promise<Set<Row>> {
  const sourcesOf = (row: Row): string[] => JSON.parse(row.sourceIds);
  const readable = await readableAmong(db, reader, [...new Set(rows.flatMap(sourcesOf))]);
  return new Set(rows.filter((row) => sourcesOf(row).every((sourceId) => readable.has(sourceId))));
}
