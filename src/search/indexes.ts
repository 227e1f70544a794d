import { setImmediate as nextTurn } from "node:timers/promises";
import { loadRulings } from "../entities/resolve/verdicts.ts";
import type { Embedders } from "../models/embedders.ts";
import { changedEmbeddings, changedSourceIds, indexedSourcesOf, indexRowsOf } from "../sources/changes.ts";
import { currentRevision } from "../sources/revision.ts";
import { batchesOf, type Store } from "../store/store.ts";
import { GraphIndex } from "./graph-index.ts";

/** Resolves to a graph's index, caught up with everything that any process had committed when it was called. */
export type Indexes = (graph: string) => Promise<GraphIndex>;

export function createIndexes(store: Store, embedders: Embedders): Indexes {
  const latest = new Map<string, Promise<GraphIndex>>();

  async function catchUp(graph: string, known: GraphIndex | undefined): Promise<GraphIndex> {
    const index = known && !known.isMostlyRemoved ? known : new GraphIndex();
    const revision = await currentRevision(store.db);
    if (revision === index.revision) return index;

    const attach = (embeddings: Awaited<ReturnType<typeof changedEmbeddings>>) => {
      for (const { model, passageHash, vector } of embeddings) {
        for (const chunk of index.withPassage(passageHash)) {
          if (embedders.forLanguage(chunk.language)?.name === model)
            Object.assign(chunk, { embeddedBy: model, vector });
        }
      }
    };
    for (const ids of batchesOf(await changedSourceIds(store.db, graph, index.revision), 200)) {
      const { sources, chunkIds } = await indexedSourcesOf(store.db, ids);
      for (const id of ids) index.remove(id);
      for (const source of sources) index.addSource(source);
      // One source may have more chunks than the server can take in between two requests.
      for (const batch of batchesOf(chunkIds)) {
        const { chunks, embeddings } = await indexRowsOf(store, batch);
        for (const chunk of chunks) index.addChunk(chunk);
        attach(embeddings);
        await nextTurn();
      }
    }
    if (index.revision > 0) attach(await changedEmbeddings(store, index.revision));
    index.names.rulings = await loadRulings(store.db, graph);
    index.revision = revision;
    return index;
  }

  return (graph) => {
    const previous = latest.get(graph)?.catch(() => undefined);
    const next = Promise.resolve(previous).then((known) => catchUp(graph, known));
    latest.set(graph, next);
    // Callers choose the names, so only a graph that has had chunks may take up memory.
    const forget = () => latest.get(graph) === next && latest.delete(graph);
    next.then((index) => index.chunks.length === 0 && forget(), forget);
    return next;
  };
}
