import type { SpanRow } from "../backend/shapes.ts";

export interface SpanNode {
  span: SpanRow;
  index: number;
  /** The index after its last descendant. */
  end: number;
  parent: SpanNode | undefined;
  /** Itself included. */
  siblings: SpanNode[];
  position: number;
}

export const descendantsOf = ({ index, end }: SpanNode) => end - index - 1;

/** The spans come depth first. Nothing here recurses, since a chain of spans can be deeper than the stack. */
export function outlineOf(spans: SpanRow[]): SpanNode[] {
  const lineage: SpanNode[] = [];
  return spans.map((span, index) => {
    const ended = lineage.splice(span.depth);
    for (const node of ended) node.end = index;
    const siblings = ended[0]?.siblings ?? [];
    const node = { span, index, end: spans.length, parent: lineage.at(-1), siblings, position: siblings.length + 1 };
    siblings.push(node);
    lineage.push(node);
    return node;
  });
}

export function visibleNodes(nodes: SpanNode[], collapsed: ReadonlySet<string>): SpanNode[] {
  const visible: SpanNode[] = [];
  for (let node = nodes[0]; node; node = nodes[collapsed.has(node.span.spanId) ? node.end : node.index + 1])
    visible.push(node);
  return visible;
}

export function ancestorsOf(node: SpanNode): SpanNode[] {
  const ancestors: SpanNode[] = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** The nearest one after or before the index, going round at the ends. */
export function nextOf<Item extends { index: number }>(items: Item[], from: number, direction: 1 | -1 = 1) {
  return direction > 0
    ? (items.find(({ index }) => index > from) ?? items[0])
    : (items.findLast(({ index }) => index < from) ?? items.at(-1));
}
