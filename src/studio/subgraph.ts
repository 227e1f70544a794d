import type { Reader } from "../access/reader.ts";
import { type Relation, relationsIn } from "../entities/relations.ts";
import { describeEntities } from "../entities/resolve/describe-entities.ts";
import type { Entity, EntityView } from "../entities/resolve/entity-view.ts";
import { quoteOf } from "../search/place.ts";
import type { SearchDependencies } from "../search/retrieve.ts";
import type { Subgraph } from "./shapes.ts";
import { chunksAround, openGraph } from "./surroundings.ts";

export const NEIGHBOURS = { each: 6, all: 30 };
const MOST_EDGES = 150;
/** A name in more passages than this neighbours nearly everything, and so says less about any one entity. */
const HUB = { passages: 100, weight: 0.5 };

export async function subgraphOf(
  dependencies: SearchDependencies,
  reader: Reader,
  graphName: string,
  nodeIds: string[],
): Promise<Subgraph> {
  const graph = await openGraph(dependencies, reader, graphName);
  const { db, index, entities } = graph;
  const centres = [...new Set(nodeIds.flatMap((id) => entities.entityOf(id) ?? []))];
  const requested = new Set(centres.map((entity) => entity.id));
  const relations = relationsIn(await chunksAround(graph, centres), entities, requested);

  const shown = [...centres, ...bestNeighbours(relations, requested, entities)];
  const nodes = (await describeEntities(db, reader, index, shown)).map((node) => ({
    ...node,
    passages: entities.entityOf(node.id)?.slots.size ?? 0,
    isRequested: requested.has(node.id),
  }));
  const nodeIdsShown = new Set(nodes.map((node) => node.id));
  const requestedEnds = ({ fromId, toId }: Relation) => Number(requested.has(fromId)) + Number(requested.has(toId));
  const edges = relations
    .filter(({ fromId, toId }) => nodeIdsShown.has(fromId) && nodeIdsShown.has(toId))
    // Neighbours from one chunk would otherwise all be joined to each other.
    .filter((relation) => requestedEnds(relation) > 0 || relation.nearness !== "chunk")
    .sort((a, b) => Math.sign(requestedEnds(b)) - Math.sign(requestedEnds(a)))
    .slice(0, MOST_EDGES)
    .map(({ fromId, toId, confidence, chunk, sentence }) => ({
      fromId,
      toId,
      confidence,
      evidence: quoteOf(chunk, sentence),
    }));
  const joined = new Set(edges.flatMap(({ fromId, toId }) => [fromId, toId]));
  return { nodes: nodes.filter((node) => node.isRequested || joined.has(node.id)), edges };
}

function bestNeighbours(relations: Relation[], requested: Set<string>, entities: EntityView): Entity[] {
  const candidates = relations
    .flatMap(({ fromId, toId, confidence }) => {
      if (requested.has(fromId) === requested.has(toId)) return [];
      const [centreId, id] = requested.has(fromId) ? [fromId, toId] : [toId, fromId];
      const entity = entities.entityOf(id);
      return entity
        ? { centreId, entity, worth: confidence * (entity.slots.size > HUB.passages ? HUB.weight : 1) }
        : [];
    })
    .sort((a, b) => b.worth - a.worth);
  // Every entity gets its best neighbour before any gets a second.
  const inTurns = [...Map.groupBy(candidates, ({ centreId }) => centreId).values()]
    .flatMap((own) => own.slice(0, NEIGHBOURS.each).map(({ entity }, turn) => ({ entity, turn })))
    .sort((a, b) => a.turn - b.turn);
  return [...new Set(inTurns.map(({ entity }) => entity))].slice(0, NEIGHBOURS.all);
}
