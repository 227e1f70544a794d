import type { Rect } from "@xyflow/react";
import type { Entity, Subgraph } from "../../backend/shapes.ts";
import { findLabels } from "../find-labels.ts";
import { ASIDE, type Placed, textWidth } from "./arrange.ts";
import type { Branch } from "./tree.ts";

/** How far neighbours reach to the left of the chain. */
export const OVERHANG = 52;
const HEIGHT = 22;
const GAP = 18;
const NARROWEST = 64;

const widthOf = ({ label }: Entity) => textWidth(label, "11px") + 22;

export interface Neighbour {
  entity: Entity;
  box: Rect;
  of: Branch;
  relation: Subgraph["edges"][number];
}

/** Two to the left of each entity on the chain, and one to the right of the others. Those in the answer come first. */
export function placeNeighbours(placed: Placed, subgraph: Subgraph, said: string): Neighbour[] {
  const titles = [...placed.keys()].flatMap(({ subject }) =>
    subject.kind === "passage" ? subject.passage.result.title : [],
  );
  const isSaid = new Set(
    findLabels(said, subgraph.nodes).flatMap(({ text, named }) => (named?.label === text ? named.id : [])),
  );
  // A result's own title is already on the canvas.
  const unplaced = new Map(
    subgraph.nodes
      .filter(
        ({ id, label, isRequested }) =>
          !isRequested && (isSaid.has(id) || !titles.some((title) => title.includes(label))),
      )
      .map((node) => [node.id, node]),
  );

  return [...placed].flatMap(([of, { x, y, width, height }]) => {
    if (of.subject.kind !== "entity") return [];
    const { id } = of.subject.entity;
    const room = of.isOnChain ? x - GAP + OVERHANG : ASIDE.right - (x + width + GAP);
    if (room < NARROWEST) return [];
    const best = subgraph.edges
      .flatMap((relation) => {
        const { fromId, toId } = relation;
        const entity = unplaced.get(fromId === id ? toId : fromId);
        if (!entity || (fromId !== id && toId !== id)) return [];
        return isSaid.has(entity.id) || widthOf(entity) <= room ? { entity, relation } : [];
      })
      .sort(
        (a, b) =>
          Number(isSaid.has(b.entity.id)) - Number(isSaid.has(a.entity.id)) ||
          b.relation.confidence - a.relation.confidence,
      )
      .slice(0, of.isOnChain ? 2 : 1);

    return best.map(({ entity, relation }, at) => {
      unplaced.delete(entity.id);
      const size = { width: Math.min(widthOf(entity), room), height: HEIGHT };
      const left = of.isOnChain ? x - GAP - size.width : x + width + GAP;
      const top = y + (height - HEIGHT) / 2 + (at - (best.length - 1) / 2) * (HEIGHT + 4);
      return { entity, relation, of, box: { x: left, y: top, ...size } };
    });
  });
}
