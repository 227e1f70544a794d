import type { Rect } from "@xyflow/react";
import type { Branch } from "./tree.ts";

// A layered layout puts siblings side by side, and is then too wide to read beside an answer. So the best chain runs
// down one column, and all that branches from it is an outline in a second.
export const CHAIN = { left: 0, width: 330 };
export const ASIDE = { left: 378, right: 668, indent: 22, mostIndents: 4, gap: 8 };
const HEIGHTS = {
  chain: { question: 64, entity: 28, passage: 98 },
  aside: { question: 0, entity: 24, passage: 48 },
};
const CHAIN_GAPS = { intoEntity: 16, outOfEntity: 30, betweenCards: 44 };

export type Placed = Map<Branch, Rect>;

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export function textWidth(text: string, font: string): number {
  if (!ruler) return text.length * 8;
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(ruler.measureText(text).width);
}

const pillWidth = (label: string, most: number) => Math.min(most, textWidth(label, "600 12px") + 44);

export const bottomOf = (boxes: Iterable<Rect>) => Math.max(0, ...[...boxes].map(({ y, height }) => y + height));

function arrangeChain(chain: Branch[]): Placed {
  const placed: Placed = new Map();
  let y = 0;
  for (const [at, branch] of chain.entries()) {
    const { subject } = branch;
    const before = chain[at - 1]?.subject.kind;
    if (subject.kind === "entity") y += CHAIN_GAPS.intoEntity;
    else if (before) y += before === "entity" ? CHAIN_GAPS.outOfEntity : CHAIN_GAPS.betweenCards;
    const width = subject.kind === "entity" ? pillWidth(subject.entity.label, 240) : CHAIN.width;
    const height = HEIGHTS.chain[subject.kind];
    placed.set(branch, { x: CHAIN.left + (CHAIN.width - width) / 2, y, width, height });
    y += height;
  }
  return placed;
}

function outlineOf(parent: Branch, depth = 0): { branch: Branch; depth: number }[] {
  return parent.children
    .filter(({ isOnChain }) => !isOnChain)
    .flatMap((branch) => [{ branch, depth }, ...outlineOf(branch, depth + 1)]);
}

export function arrange(chain: Branch[]): Placed {
  const placed = arrangeChain(chain);
  const groups = [...placed].map(([anchor, box]) => ({ box, rows: outlineOf(anchor) }));
  const roomFor = ({ branch }: { branch: Branch }) => HEIGHTS.aside[branch.subject.kind] + ASIDE.gap;
  const chainBottom = bottomOf(placed.values());
  let remaining = groups.flatMap(({ rows }) => rows).reduce((sum, row) => sum + roomFor(row), 0);
  let y = 0;
  for (const { box, rows } of groups) {
    // Level with what it branches from, unless that would make the picture taller.
    y = Math.max(y, Math.min(box.y + box.height / 2 - 24, Math.max(chainBottom, 600) - remaining));
    for (const row of rows) {
      const { subject } = row.branch;
      const x = ASIDE.left + Math.min(row.depth, ASIDE.mostIndents) * ASIDE.indent;
      const width = subject.kind === "entity" ? pillWidth(subject.entity.label, 200) : ASIDE.right - x;
      placed.set(row.branch, { x, y, width, height: HEIGHTS.aside[subject.kind] });
      y += roomFor(row);
      remaining -= roomFor(row);
    }
  }
  return placed;
}
