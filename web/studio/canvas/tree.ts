import type { Entity, Hop, Search } from "../../backend/shapes.ts";
import type { Passage } from "../passages.ts";

export type Subject =
  { kind: "question"; question: string } | { kind: "entity"; entity: Entity } | { kind: "passage"; passage: Passage };

/** Something on the canvas, and the one way by which it was first reached. */
export interface Branch {
  id: string;
  subject: Subject;
  parent?: Branch;
  hop?: Hop;
  children: Branch[];
  isOnChain: boolean;
}

/** An entity is drawn once, so a second passage that leads through it needs a line outside the tree. */
export interface Shortcut {
  from: Branch;
  to: Branch;
  hop: Hop;
}

export const entityNodeId = (id: string) => `entity:${id}`;

/** `chain` is the question, and then the best chain's entities and passages in reading order. */
export function growTree(question: string, { nodes, traceLog }: Search, passages: Passage[]) {
  const { chain: chainIds, graphHops } = traceLog.executionPath;
  const root: Branch = { id: "question", subject: { kind: "question", question }, children: [], isOnChain: true };
  const chain = [root];
  const shortcuts: Shortcut[] = [];
  const grown = new Map<string, Branch>();
  const entered = new Set<string>();

  function attach(parent: Branch, branch: Omit<Branch, "parent" | "children">): Branch {
    const child = { ...branch, parent, children: [] };
    parent.children.push(child);
    grown.set(child.id, child);
    if (child.isOnChain) chain.push(child);
    return child;
  }

  function through(from: Branch, entity: Entity, hop: Hop | undefined, isOnChain: boolean): Branch {
    const id = entityNodeId(entity.id);
    const known = grown.get(id);
    if (!known) return attach(from, { id, subject: { kind: "entity", entity }, hop, isOnChain });
    const isJoined = known.parent === from || from.parent === known;
    if (hop && !isJoined && !shortcuts.some((one) => one.from === from && one.to === known))
      shortcuts.push({ from, to: known, hop });
    return known;
  }

  function reach(chunkId: string): Branch | undefined {
    const id = `passage:${chunkId}`;
    const passage = passages.find(({ result }) => result.chunkId === chunkId);
    // Two passages may each be the best way to the other.
    if (!passage || entered.has(id)) return grown.get(id);
    entered.add(id);

    const isOnChain = chainIds.includes(chunkId);
    const stated = graphHops.find(({ toId }) => toId === chunkId);
    const from = stated?.fromId ? reach(stated.fromId) : undefined;
    const hop = from || !stated?.fromId ? stated : undefined;
    const entity = from
      ? nodes.find((node) => node.id === hop?.entityId)
      : nodes.find((node) => node.inQuestion && node.chunkIds.includes(chunkId));
    const parent = entity ? through(from ?? root, entity, from && hop, isOnChain) : (from ?? root);
    return attach(parent, { id, subject: { kind: "passage", passage }, hop, isOnChain });
  }

  for (const chunkId of [...chainIds, ...passages.map(({ result }) => result.chunkId)]) reach(chunkId);
  for (const entity of nodes) if (entity.inQuestion) through(root, entity, undefined, false);
  return { chain, shortcuts };
}
