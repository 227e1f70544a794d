import { z } from "zod";
import type { Reader } from "../access/reader.ts";
import { filesHiddenFrom } from "../sources/synced-files.ts";
import type { Database } from "../store/store.ts";

const omissions = z.array(z.looseObject({ name: z.string(), file: z.string().optional() }));
const folderReport = z.looseObject({ collectionId: z.string(), skipped: omissions, failed: omissions });

/** A job's result, without what a folder's sync says about files that have been restricted away from the reader. */
export async function reportFor(db: Database, reader: Reader, result: unknown): Promise<unknown> {
  const { data: report } = folderReport.safeParse(result);
  if (!report) return result;
  const fileOf = ({ name, file }: z.infer<typeof omissions>[number]) => file ?? name;
  const files = new Set([...report.skipped, ...report.failed].map(fileOf));
  const hidden = await filesHiddenFrom(db, reader, report.collectionId, [...files]);
  const shown = (list: z.infer<typeof omissions>) => list.filter((omission) => !hidden.has(fileOf(omission)));
  return { ...report, skipped: shown(report.skipped), failed: shown(report.failed) };
}
