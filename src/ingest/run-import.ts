import { Problem } from "../errors.ts";
import { isTextExpected } from "../formats/formats.ts";
import { NO_TEXT } from "../formats/reader.ts";
import { whySkipped } from "../formats/skipped-names.ts";
import type { JobContext } from "../jobs/worker.ts";
import { type Collection, getCollection } from "../sources/collections.ts";
import { findSourceIn, type SourceDraft } from "../sources/write-sources.ts";
import { type Database, now } from "../store/store.ts";
import { storable } from "../text/storable.ts";
import type { Import, PushedDocument } from "./imports.ts";
import type { ReadingSettings, ReadRequest } from "./reading/messages.ts";
import { startReading } from "./reading/start-reading.ts";
import { type IngestReport, SourceWriter } from "./source-writer.ts";
import { asSyncOf } from "./trace-sync.ts";

const NAMED_FAILURES = 20;

/** Stores an uploaded file, or applies pushed documents in their order. */
export async function runImport(db: Database, reading: ReadingSettings, job: JobContext): Promise<IngestReport> {
  const payload = job.payload as Import;
  const collection = await getCollection(db, payload.collectionId);
  return asSyncOf(collection, () => importInto(db, collection, reading, payload, job));
}

async function importInto(
  db: Database,
  collection: Collection,
  reading: ReadingSettings,
  payload: Import,
  job: JobContext,
): Promise<IngestReport> {
  const writer = new SourceWriter(db, collection, job.signal);
  const { report } = writer;
  const sourceNamed = (externalId: string) => findSourceIn(db, collection.id, { file: "", externalId });

  async function save(
    name: string,
    content: ReadRequest["content"],
    details: Pick<SourceDraft, "url" | "readers">,
  ): Promise<void> {
    const stored = await sourceNamed(name);
    const held = stored ? [{ ...stored, externalId: name }] : [];
    for await (const entry of writer.whileReading(startReading(reading, { name, content, held }, job.signal))) {
      if ("problem" in entry) report.failed.push({ name, reason: entry.problem });
      else if ("skipped" in entry) report.skipped.push(entry.skipped);
      else if ("textless" in entry) {
        const isExpected = entry.textless === name || isTextExpected(entry.textless);
        report[isExpected ? "failed" : "skipped"].push({ name: entry.textless, reason: NO_TEXT });
      } else await writer.save(entry, { ...details, file: "", modifiedAt: now() });
    }
  }

  async function applyPush(pushed: PushedDocument): Promise<void> {
    const externalId = storable(pushed.externalId).normalize();
    if (!pushed.deleted) {
      const { text, format, title, date, url, readers } = pushed;
      return save(externalId, { text, format, title, date }, { url: url ? storable(url) : null, readers });
    }
    await writer.flush();
    const source = await sourceNamed(externalId);
    if (source) await writer.remove([source.id]);
    else report.skipped.push({ name: externalId, reason: "you have sent no source with this externalId" });
  }

  if ("documents" in payload) {
    for (const [done, document] of payload.documents.entries()) {
      job.report(done, payload.documents.length);
      await applyPush(document);
    }
  } else {
    const name = payload.name.normalize();
    const unwanted = name.split("/").map(whySkipped).find(Boolean);
    if (unwanted) report.failed.push({ name, reason: `it was not read, because ${unwanted}` });
    else await save(name, { bytes: job.content ?? new Uint8Array() }, { url: null, readers: payload.readers });
  }
  await writer.flush();

  const { added, updated, unchanged, removed, failed } = report;
  if (failed.length === 0 || added + updated + unchanged + removed > 0) return report;
  const causes = failed.slice(0, NAMED_FAILURES).map(({ name, reason }) => `${name}: ${reason}`);
  if (failed.length > NAMED_FAILURES) causes.push(`and ${failed.length - NAMED_FAILURES} more`);
  throw new Problem("invalid", causes.join("\n"));
}
