import { z } from "zod";
import { pastReveals, reveal, revealsOf, sightOf } from "../../access/masking.ts";
import type { UserReader } from "../../access/reader.ts";
import type { Database } from "../../store/store.ts";

/** One reveal covers the questions in every list. Answers and sources are still revealed reply by reply. */
const SUBJECT = "questions";

export const masking = z.object({
  isMasked: z.boolean().describe("Whether revealing questions would show more"),
  reveals: pastReveals,
});

export async function seesOthersQuestions(db: Database, viewer: UserReader): Promise<boolean> {
  const sight = await sightOf(db, viewer, { subject: SUBJECT, isViewers: false, sourceIds: [] });
  return sight.question === "shown";
}

export const revealQuestions = (db: Database, viewer: UserReader, reason: string) =>
  reveal(db, viewer, SUBJECT, reason);

export async function maskingOf(db: Database, isMasked: boolean): Promise<z.infer<typeof masking>> {
  return { isMasked, reveals: await revealsOf(db, SUBJECT) };
}
