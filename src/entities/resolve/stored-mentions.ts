import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../../store/store.ts";
import { decodeMentions, type Mention } from "../mention.ts";

const PAGE = 1000;

/** Calls `visit` for every chunk of a graph, whoever may read it. */
export async function scanMentions(
  db: Database,
  graph: string,
  visit: (mentions: Mention[], sourceId: string) => void,
): Promise<void> {
  const sources = await db.selectFrom("sources").select("id").where("graph", "=", graph).execute();
  const inGraph = new Set(sources.map((source) => source.id));
  // Paged by id alone: with a join, SQLite would sort the whole graph for every page.
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: { id: number; sourceId: string; mentions: string }[] = await db
      .selectFrom("chunks")
      .select(["id", "sourceId", "mentions"])
      .where("id", ">", after)
      .orderBy("id")
      .limit(PAGE)
      .execute();
    for (const { sourceId, mentions } of rows) if (inGraph.has(sourceId)) visit(decodeMentions(mentions), sourceId);
    after = rows[PAGE - 1]?.id;
    await nextTurn();
  }
}
