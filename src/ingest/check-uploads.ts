import { z } from "zod";
import { messageOf } from "../errors.ts";
import { formatOf, isSupported, whyUnsupported } from "../formats/formats.ts";
import { LIMITS, LONGEST_EXTERNAL_ID, MEGABYTE, overLimit } from "../formats/limits.ts";
import { whySkipped } from "../formats/skipped-names.ts";

/**
 * A form is taken apart in one step, which holds up other requests for about a third of a second for each 100 MB. A
 * larger archive must come from a folder.
 */
export const LARGEST_UPLOAD_BYTES = LIMITS.fileBytes;

export const offeredFile = z.strictObject({
  name: z.string().describe("Its path, with forward slashes"),
  size: z.int().min(0).optional().describe("Left out for a folder"),
});

export const refusal = z.object({ outcome: z.enum(["skipped", "failed"]), reason: z.string() });

/** Null if it is worth sending. A folder that is uploaded leaves out what a folder that is synced does. */
export function refusalOf({ name, size }: z.infer<typeof offeredFile>): z.infer<typeof refusal> | null {
  const reason = name.split("/").map(whySkipped).find(Boolean);
  if (reason) return { outcome: "skipped", reason };
  if (size === undefined) return null;
  if (!isSupported(name)) return { outcome: "skipped", reason: whyUnsupported(name) };
  try {
    if (name.length > LONGEST_EXTERNAL_ID) throw overLimit("its name is", `${LONGEST_EXTERNAL_ID} characters`);
    formatOf(name, size);
    if (size > LARGEST_UPLOAD_BYTES)
      throw overLimit("its size is", `${LARGEST_UPLOAD_BYTES / MEGABYTE} MB for an upload`);
    return null;
  } catch (error) {
    return { outcome: "failed", reason: messageOf(error) };
  }
}
