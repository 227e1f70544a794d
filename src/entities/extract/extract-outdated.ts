import { markChanged, revise } from "../../sources/revision.ts";
import { batchesOf, type Database } from "../../store/store.ts";
import { decodeMentions, encodeMentions } from "../mention.ts";
import { EXTRACTOR_VERSION, extractMentions } from "./extract.ts";
import { withModelMentions } from "./model-mentions.ts";

/** Reads again the stored sources whose mentions are missing, were found by older rules, or lack a model's. */
export async function extractOutdated(db: Database): Promise<void> {
  const outdated = await db
    .selectFrom("chunks")
    .select("sourceId")
    .distinct()
    .where("extractor", "<", EXTRACTOR_VERSION)
    .execute();
  for (const batch of batchesOf(outdated, 100)) {
    const ids = batch.map(({ sourceId }) => sourceId);
    await revise(db, async (trx, revision) => {
      const sources = await trx
        .selectFrom("sources")
        .innerJoin("versions", "versions.id", "sources.versionId")
        .select(["sources.id", "graph", "externalId", "sources.title", "text", "structure"])
        .where("sources.id", "in", ids)
        .execute();
      const rows = await trx.selectFrom("chunks").selectAll().where("sourceId", "in", ids).orderBy("id").execute();
      const rowsBySource = Map.groupBy(rows, (row) => row.sourceId);
      for (const { id, externalId, title, text, structure } of sources) {
        const chunks = (rowsBySource.get(id) ?? []).map((row) => ({
          ...row,
          headingPath: JSON.parse(row.headingPath),
          units: JSON.parse(row.units),
        }));
        const mentions = extractMentions({ title, text, ...JSON.parse(structure) }, externalId, chunks);
        for (const [at, chunk] of chunks.entries()) {
          const joined = withModelMentions(mentions[at] ?? [], decodeMentions(chunk.tags));
          const found = { mentions: encodeMentions(joined), extractor: EXTRACTOR_VERSION };
          await trx.updateTable("chunks").set(found).where("id", "=", chunk.id).execute();
        }
      }
      await markChanged(trx, revision, sources);
    });
  }
}
