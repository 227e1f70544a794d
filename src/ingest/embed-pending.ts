import { activeSpan } from "#sdk";
import { untilAborted } from "../jobs/until-aborted.ts";
import type { JobContext } from "../jobs/worker.ts";
import type { Embedder, Embedders } from "../models/embedders.ts";
import {
  chunkLanguages,
  deleteEmbeddingsOfOtherWeights,
  deleteUnusedEmbeddings,
  passagesOf,
  saveEmbeddings,
  unembeddedChunks,
} from "../sources/embeddings.ts";
import { batchesOf, type Store } from "../store/store.ts";

/** Embeds every passage that has no vector from its embedder. A model that fails does not hold up the other. */
export async function embedPending(
  store: Store,
  embedders: Embedders,
  job: Pick<JobContext, "signal" | "report">,
): Promise<void> {
  await deleteUnusedEmbeddings(store.db);
  const failures: unknown[] = [];
  const work: { embedder: Embedder; weights: string; chunkIds: number[] }[] = [];
  for (const [embedder, languages] of Map.groupBy(await chunkLanguages(store.db), embedders.forLanguage)) {
    if (!embedder) continue;
    try {
      const weights = await untilAborted(embedder.prepare(), job.signal);
      await deleteEmbeddingsOfOtherWeights(store.db, embedder.name, weights);
      work.push({ embedder, weights, chunkIds: await unembeddedChunks(store.db, embedder.name, languages) });
    } catch (error) {
      failures.push(error);
    }
  }

  const total = work.reduce((sum, { chunkIds }) => sum + chunkIds.length, 0);
  activeSpan()?.setAttributes({ passages: total, routine: (total === 0 && failures.length === 0) || undefined });
  let embedded = 0;
  job.report(embedded, total);
  for (const { embedder, weights, chunkIds } of work) {
    for (const batch of batchesOf(chunkIds, embedder.batchSize)) {
      job.signal.throwIfAborted();
      const passages = await passagesOf(store.db, batch);
      const vectors = await embedder.embed(
        passages.map(({ passage }) => passage),
        "indexing",
        job.signal,
      );
      const embeddings = passages.flatMap(({ passageHash }, at) =>
        vectors[at] ? { passageHash, vector: vectors[at] } : [],
      );
      await saveEmbeddings(store, embedder.name, weights, embeddings);
      embedded += batch.length;
      job.report(embedded, total);
    }
  }
  if (failures.length > 0) throw failures[0];
}
