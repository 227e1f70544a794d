import type { Node, Rect } from "@xyflow/react";
import type { Citation, Entity, Hop, Search, Subgraph } from "../../backend/shapes.ts";
import type { Displaced, Passage } from "../passages.ts";
import { ASIDE, arrange, bottomOf, CHAIN } from "./arrange.ts";
import { isGuess, linkOf, relationOf, UNNAMED, type Weight } from "./links.ts";
import { OVERHANG, placeNeighbours } from "./neighbours.ts";
import { type Branch, entityNodeId, growTree } from "./tree.ts";

export type QuestionNode = Node<{ question: string }, "question">;
export type EntityNode = Node<{ entity: Entity; weight: Weight }, "entity">;
/** `quote` is the sentence that the passage is there for, and `leadsTo` the name in it that the chain follows. */
export type PassageNode = Node<
  { passage: Passage; isOnChain: boolean; quote: Citation | undefined; leadsTo: Entity | undefined },
  "passage"
>;
export type DisplacedNode = Node<{ displaced: Displaced }, "displaced">;
export type CaptionNode = Node<{ text: string }, "caption">;
export type SceneNode = CaptionNode | QuestionNode | EntityNode | PassageNode | DisplacedNode;

export type Scene = ReturnType<typeof drawScene>;

interface Findings {
  question: string;
  search: Search;
  passages: Passage[];
  displaced: Displaced[];
  subgraph: Subgraph | undefined;
  /** The answer's text. */
  said: string;
}

const DISPLACED = { height: 28, gap: 6, above: 48 };
const CAPTION = { width: 200, height: 24 };

export function drawScene({ question, search, passages, displaced, subgraph, said }: Findings) {
  const { chain, shortcuts } = growTree(question, search, passages);
  const placed = arrange(chain);
  const neighbours = subgraph ? placeNeighbours(placed, subgraph, said) : [];
  const chainBottom = bottomOf(chain.flatMap((branch) => placed.get(branch) ?? []));

  const link = (from: Branch, to: Branch, hop: Hop | undefined) => linkOf(from, to, hop, chain, search.nodes);
  const asideTop = [...placed].find(([branch]) => !branch.isOnChain)?.[1].y;
  const nodes = [
    ...captionOf("Best chain", CHAIN.left, chain.length > 1 ? 0 : undefined),
    ...captionOf("Other results", ASIDE.left, asideTop),
    ...captionOf(
      "Only without the graph",
      CHAIN.left,
      displaced.length > 0 ? chainBottom + DISPLACED.above : undefined,
    ),
    ...[...placed].map(([branch, box]) => nodeOf(branch, box)),
    ...neighbours.map(
      ({ entity, box }): SceneNode => ({
        ...framed(entityNodeId(entity.id), box),
        type: "entity",
        data: { entity, weight: "neighbour" },
      }),
    ),
    ...displaced.map((one, at): SceneNode => {
      const y = chainBottom + DISPLACED.above + at * (DISPLACED.height + DISPLACED.gap);
      const box = { x: CHAIN.left, y, width: CHAIN.width, height: DISPLACED.height };
      return { ...framed(`displaced:${one.place.chunkId}`, box), type: "displaced", data: { displaced: one } };
    }),
  ];
  const edges = [
    ...[...placed.keys()].flatMap((branch) => (branch.parent ? link(branch.parent, branch, branch.hop) : [])),
    ...shortcuts.map(({ from, to, hop }) => link(from, to, hop)),
    ...neighbours.map(relationOf),
  ];

  // Neighbours arrive later, and have their room from the start, so that nothing moves.
  const height = bottomOf(nodes.map(({ position, height = 0 }) => ({ ...position, width: 0, height })));
  const right = asideTop === undefined ? CHAIN.width + OVERHANG : ASIDE.right;
  return {
    nodes,
    edges,
    entities: nodes.flatMap((node) => (node.type === "entity" ? node.data.entity : [])),
    whole: { x: -OVERHANG, y: -CAPTION.height, width: right + OVERHANG, height: height + CAPTION.height },
    chain: { x: CHAIN.left, y: -CAPTION.height, width: CHAIN.width, height: chainBottom + CAPTION.height },
  };
}

function framed(id: string, { x, y, ...size }: Rect) {
  // Without `measured`, React Flow would hide and measure each node again whenever the scene is redrawn.
  return { id, position: { x, y }, ...size, measured: size, ...UNNAMED };
}

/** None without a column to stand above. */
function captionOf(text: string, x: number, columnTop: number | undefined): SceneNode[] {
  if (columnTop === undefined) return [];
  return [{ ...framed(text, { x, y: columnTop - CAPTION.height, ...CAPTION }), type: "caption", data: { text } }];
}

function nodeOf({ id, subject, isOnChain, hop, children }: Branch, box: Rect): SceneNode {
  const frame = framed(id, box);
  if (subject.kind === "question") return { ...frame, type: "question", data: subject };
  if (subject.kind === "entity")
    return { ...frame, type: "entity", data: { entity: subject.entity, weight: isOnChain ? "chain" : "aside" } };

  const { passage } = subject;
  const next = children.find((child) => child.isOnChain && child.subject.kind === "entity");
  const ownIn = (link: Hop | undefined) => link?.evidence.find(({ chunkId }) => chunkId === passage.result.chunkId);
  const onward = passage.citation && isGuess(next?.hop) ? undefined : ownIn(next?.hop);
  const quote = onward ?? passage.citation ?? (isOnChain ? undefined : ownIn(hop));
  const leadsTo = next?.subject.kind === "entity" ? next.subject.entity : undefined;
  return { ...frame, type: "passage", data: { passage, isOnChain, quote, leadsTo } };
}
