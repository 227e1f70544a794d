import type { Edge } from "@xyflow/react";
import type { Citation, Entity, Hop } from "../../backend/shapes.ts";
import type { Neighbour } from "./neighbours.ts";
import { type Branch, entityNodeId } from "./tree.ts";

export type Weight = "chain" | "aside" | "neighbour";
export type Port = "top" | "bottom" | "left" | "right" | "indent";

export type Link = {
  name: string;
  weight: Weight;
  /** Why the two are joined, in words. */
  reason: string;
  entities: Entity[];
  evidence: Citation[];
  confidence?: number;
  covers: string[];
  endsAtPassage: boolean;
};
export type SceneEdge = Edge<Link, "link">;

/** A step that less than a quarter of the chains, by weight, agree on. */
export const isGuess = ({ confidence = 1 }: { confidence?: number } = {}) => confidence < 0.25;

/** React Flow's wrappers would be read aloud by their ids. What they hold has the names. */
export const UNNAMED = {
  ariaRole: "none",
  domAttributes: { "aria-label": undefined, "aria-roledescription": undefined, "aria-describedby": undefined },
} as const;

function portsOf(from: Branch, to: Branch, chain: Branch[]): [Port, Port] {
  if (from.isOnChain && to.isOnChain)
    return chain[chain.indexOf(from) + 1] === to ? ["bottom", "top"] : ["left", "left"];
  if (from.isOnChain) return ["right", "left"];
  if (to.isOnChain) return ["left", "right"];
  return to.parent === from ? ["indent", "left"] : ["left", "left"];
}

function nameOf({ subject }: Branch): string {
  if (subject.kind === "question") return "the question";
  return subject.kind === "entity" ? subject.entity.label : subject.passage.result.title;
}

function reasonFor(from: Branch, to: Branch, hop: Hop | undefined, entity: Entity | undefined): string {
  if (hop?.fromId) return entity ? `Joined by ${entity.label}` : "Two parts of one document";
  if (from.subject.kind === "entity") return `Mentions ${nameOf(from)}, which the question names`;
  return to.subject.kind === "entity" ? `The question names ${nameOf(to)}` : "Found from the question alone";
}

export function linkOf(from: Branch, to: Branch, hop: Hop | undefined, chain: Branch[], entities: Entity[]): SceneEdge {
  const entity = entities.find(({ id }) => id === hop?.entityId);
  return edgeOf(from.id, to.id, portsOf(from, to, chain), {
    name: `From ${nameOf(from)} to ${nameOf(to)}`,
    weight: from.isOnChain && to.isOnChain ? "chain" : "aside",
    reason: reasonFor(from, to, hop, entity),
    entities: entity ? [entity] : [],
    evidence: hop?.evidence ?? [],
    confidence: hop?.confidence,
    covers: hop?.covers ?? [],
    endsAtPassage: to.subject.kind === "passage",
  });
}

export function relationOf({ of, entity, relation }: Neighbour): SceneEdge {
  return edgeOf(of.id, entityNodeId(entity.id), of.isOnChain ? ["left", "right"] : ["right", "left"], {
    name: `From ${nameOf(of)} to ${entity.label}`,
    weight: "neighbour",
    reason: `${entity.label} is a neighbour, which this search did not use`,
    entities: of.subject.kind === "entity" ? [of.subject.entity, entity] : [entity],
    evidence: [relation.evidence],
    confidence: relation.confidence,
    covers: [],
    endsAtPassage: false,
  });
}

function edgeOf(source: string, target: string, [sourceHandle, targetHandle]: [Port, Port], data: Link): SceneEdge {
  const id = JSON.stringify([source, target]);
  return { id, type: "link", source, target, sourceHandle, targetHandle, data, ...UNNAMED };
}
