import type { Reader } from "../access/reader.ts";
import { describeEntities } from "../entities/resolve/describe-entities.ts";
import { Chances } from "./chains/chances.ts";
import { arrivalsAt, entitiesOnPath, hopOf } from "./chains/explain.ts";
import { findChains } from "./chains/find-chains.ts";
import { readQuestion } from "./chains/question.ts";
import { route, routerFeatures } from "./chains/router.ts";
import weights from "./chains/weights.json" with { type: "json" };
import { type Hit, hitsOf } from "./hits.ts";
import type { StageLog, TextRanking } from "./rank-by-text.ts";
import type { SearchDependencies } from "./retrieve.ts";
import type { Hop, Intent, PathNode, TraceLog } from "./trace-shapes.ts";

const CHAIN_WEIGHTS = { opening: Object.values(weights.opening), extension: Object.values(weights.extension) };

/** The results, and how the graph led to them. */
export interface ChainRanking {
  hits: Hit[];
  intent: Intent;
  /** The best chain that lies within the hits. Its hops come first. */
  chain: Hit[];
  hops: Hop[];
  /** The hits whose subject the question names. */
  named: Hit[];
  nodes: PathNode[];
  /** Sources outside the hits that gave a node its id or label. */
  otherSourceIds: string[];
  metrics: TraceLog["metrics"];
}

/** A root spreads the small chances, which decide the lower ranks, over a range like that of the text scores. */
export const graphScoreOf = (chance: number) => chance ** 0.25;

export async function rankByChains(
  { store, models }: SearchDependencies,
  reader: Reader,
  { ranking, top, log }: { ranking: TextRanking; top: number; log: StageLog },
): Promise<ChainRanking> {
  const { question, chains, chances, passagesEvaluated, ...counts } = await log.run("chains", async () => {
    const question = readQuestion(ranking);
    const found = await findChains(store, question, CHAIN_WEIGHTS);
    return { question, ...found, chances: new Chances(found.chains) };
  });
  const intent = await log.run("router", () =>
    route(question, routerFeatures(question, chains, chances), { model: models.router, degraded: log.degraded }),
  );

  return log.run("path", async () => {
    const graphScores = new Map([...chances.bySlot].map(([slot, chance]) => [slot, graphScoreOf(chance)]));
    const hits = await hitsOf(ranking, top, { ...intent, graphScores });
    const slots = hits.map(({ slot }) => slot);
    const best = chains.find(({ steps }) => steps.every(({ target }) => slots.includes(target.slot)));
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
      named: hits.filter(({ slot }) => question.asked.some(({ isInner, about }) => !isInner && about.includes(slot))),
      nodes,
      otherSourceIds: origins.flatMap((slot) => ranking.index.chunks[slot]?.sourceId ?? []),
      metrics: { totalNodesEvaluated: passagesEvaluated, ...counts },
    };
  });
}
