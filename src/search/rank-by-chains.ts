import type { Reader } from "../access/reader.ts";
import { describeEntities } from "../entities/resolve/describe-entities.ts";
import { Chances } from "./chains/chances.ts";
import { arrivalsAt, entitiesOnPath, hopOf } from "./chains/explain.ts";
import { findChains } from "./chains/find-chains.ts";
import { readQuestion } from "./chains/question.ts";
import { route, routerFeatures } from "./chains/router.ts";
import { type Hit, hitsOf } from "./hits.ts";
import type { StageLog, TextRanking } from "./rank-by-text.ts";
import type { SearchDependencies } from "./retrieve.ts";
import type { Hop, Intent, PathNode, TraceLog } from "./trace-shapes.ts";

/** The results, and how the graph led to them. */
export interface ChainRanking {
  hits: Hit[];
  intent: Intent;
  /** The best chain that lies within the hits. Its hops come first. */
  chain: Hit[];
  hops: Hop[];
  /** How sure it is both that the question needs several sources, and that one of them has been found. */
  certainty: number;
  /** The hits whose subject the question names. */
  named: Hit[];
  nodes: PathNode[];
  /** Sources outside the hits that gave a node its id or label. */
  otherSourceIds: string[];
  metrics: TraceLog["metrics"];
}

export async function rankByChains(
  { store, models }: SearchDependencies,
  reader: Reader,
  { ranking, top, log, signal }: { ranking: TextRanking; top: number; log: StageLog; signal?: AbortSignal },
): Promise<ChainRanking> {
  const { question, chains, chances, cosines, passagesEvaluated, ...counts } = await log.run("chains", async () => {
    const question = readQuestion(ranking);
    const found = await findChains(store, question);
    return { question, ...found, chances: new Chances(found.chains) };
  });
  const intent = await log.run("router", () =>
    route(question, routerFeatures(question, chances), { model: models.router, degraded: log.degraded, signal }),
  );

  return log.run("path", async () => {
    const blended = await hitsOf(ranking, top, { ...intent, graphScores: chances.graphScores });
    const hits = blended.map((hit) => ({ ...hit, cosine: cosines.get(hit.slot) ?? null }));
    const slots = hits.map(({ slot }) => slot);
    const current = hits.filter(({ isReplaced }) => !isReplaced).map(({ slot }) => slot);
    const best = chances.bestAmong(
      chains.filter(({ steps }) => steps.every(({ target }) => current.includes(target.slot))),
    );
    const arrivals = arrivalsAt(slots, chains, best);
    const entities = entitiesOnPath(question, arrivals, slots);
    const described = new Map(
      (await describeEntities(store.db, reader, ranking.index, entities)).map((one) => [one.id, one]),
    );
    const nodes = entities.flatMap(({ id, slots: mentioning, inQuestion }) => {
      const joined = arrivals.flatMap(({ step: { link } }) =>
        link?.exit.name.entity.id === id ? [link.from.slot, link.to.slot] : [],
      );
      const holders = hits.filter(({ slot }) => mentioning.has(slot) || joined.includes(slot));
      const entity = described.get(id);
      const chunkIds = holders.map(({ chunk }) => String(chunk.id));
      return entity ? { ...entity, score: holders[0]?.score ?? 0, chunkIds, inQuestion } : [];
    });
    const origins = entities.flatMap(({ id, slots: labelling }) => {
      const spelling = [...ranking.scope.entities.slotsOf([id]).keys()];
      return [...labelling.keys(), ...(spelling.some((slot) => slots.includes(slot)) ? [] : spelling.slice(0, 1))];
    });
    return {
      hits,
      intent,
      chain: (best?.steps ?? []).flatMap(({ target }) => hits.find(({ slot }) => slot === target.slot) ?? []),
      hops: arrivals.flatMap((arrival) => hopOf(question, chances, arrival) ?? []),
      certainty: Math.min(chances.ofSeveralSources, chances.ofLikeliestSource),
      named: hits.filter(({ slot }) => question.asked.some(({ isInner, about }) => !isInner && about.includes(slot))),
      nodes,
      otherSourceIds: origins.flatMap((slot) => ranking.index.chunks[slot]?.sourceId ?? []),
      metrics: { totalNodesEvaluated: passagesEvaluated, ...counts },
    };
  });
}
