import { setImmediate as nextTurn } from "node:timers/promises";
import type { Reader } from "../access/reader.ts";
import { createReaderCache } from "../answer/reader-cache.ts";
import type { Entity } from "../entities/resolve/entity-view.ts";
import type { SearchDependencies } from "../search/retrieve.ts";
import type { Suggestion } from "./shapes.ts";
import { suggestQuestions } from "./suggestions.ts";
import { openGraph, type ReadersGraph } from "./surroundings.ts";

const CACHE_CHARACTERS = 1_000_000;
const KEYS_PER_TURN = 5000;
/** Enough that some are left once the junk is skipped. */
const HUB_CANDIDATES = 200;

/** What takes a pass over all of a graph's names, kept for each reader until the store changes. */
export interface Overview {
  countEntities(reader: Reader, graph: string): Promise<number>;
  suggestions(reader: Reader, graph: string): Promise<Suggestion[]>;
}

export function createOverview(dependencies: SearchDependencies): Overview {
  function remembered<Value extends object | number>(work: (graph: ReadersGraph) => Promise<Value>) {
    const cache = createReaderCache<Value>(dependencies.store.db, CACHE_CHARACTERS);
    return async (reader: Reader, graph: string) => {
      const { cached, keep } = await cache(reader, [graph]);
      return cached ?? keep(await work(await openGraph(dependencies, reader, graph)));
    };
  }

  return {
    countEntities: remembered(async (graph) => {
      const ids = new Set<string | undefined>();
      await forEachName(graph, (key) => ids.add(graph.entities.groupOf(key).keys[0]));
      return ids.size;
    }),
    suggestions: remembered(async (graph) => suggestQuestions(graph, await hubsOf(graph))),
  };
}

/** The entities whose names stand in most sources. */
async function hubsOf(graph: ReadersGraph): Promise<Entity[]> {
  const keysByReach: string[][] = [];
  await forEachName(graph, (key, sources) => {
    keysByReach[sources] ??= [];
    keysByReach[sources].push(key);
  });
  const keys: string[] = [];
  // Ties go by name, since the order of the index depends on hidden sources too.
  for (const tied of Object.values(keysByReach).reverse()) {
    if (keys.length < HUB_CANDIDATES) keys.push(...tied.sort().slice(0, HUB_CANDIDATES - keys.length));
  }
  return [...new Set(keys.flatMap((key) => graph.entities.entityOf(key) ?? []))];
}

/** Visits each key that the reader may see, with how many sources have it. Other requests are served in between. */
async function forEachName({ index, allowed }: ReadersGraph, visit: (key: string, sources: number) => void) {
  let seen = 0;
  for (const key of index.names.keys()) {
    const postings = index.names.postingsOf(key);
    let sources = 0;
    let lastSourceId: string | undefined;
    for (let at = 0; at < postings.length; at += 2) {
      const slot = postings[at] ?? 0;
      const sourceId = allowed[slot] ? index.chunks[slot]?.sourceId : undefined;
      // A source's slots follow one another.
      if (sourceId && sourceId !== lastSourceId) sources++;
      lastSourceId = sourceId ?? lastSourceId;
    }
    if (sources > 0) visit(key, sources);
    if (++seen % KEYS_PER_TURN === 0) await nextTurn();
  }
}
