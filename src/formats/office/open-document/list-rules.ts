import { elementsOf, type Rules, type XmlElement } from "../xml.ts";

/** anydoc goes on counting only at a list's top level, so that 4.2 after an interruption would become 5.1. */
export function listRules(): Rules {
  const startsByStyle = new Map<string | undefined, number[]>();
  const countsById = new Map<string | undefined, number[]>();
  const countsByStyle = new Map<string | undefined, number[]>();

  return {
    "text:list-style": (style) => {
      const starts: number[] = [];
      for (const { attributes } of elementsOf(style))
        starts[Number(attributes["text:level"]) - 1] = Number(attributes["text:start-value"] ?? 1);
      startsByStyle.set(style.attributes["style:name"], starts);
      return undefined;
    },
    "text:list": (list, ancestors) => {
      if (/^text:list-(item|header)$/.test(ancestors.at(-1)?.name ?? "")) return undefined;
      const { "xml:id": id, "text:style-name": style, "text:continue-list": earlier } = list.attributes;
      const goesOn = list.attributes["text:continue-numbering"] === "true";
      const counts = (earlier ? countsById.get(earlier) : goesOn && countsByStyle.get(style)) || [];
      stateStarts(list, 0, counts, startsByStyle.get(style) ?? []);
      countsById.set(id, counts);
      countsByStyle.set(style, counts);
      return undefined;
    },
  };
}

function stateStarts(list: XmlElement, depth: number, counts: number[], starts: number[]): void {
  let following: number | undefined;
  for (const item of elementsOf(list)) {
    const content = elementsOf(item);
    if (item.name === "text:list-item") {
      const count = counts[depth];
      // An item that only holds a deeper list stands for the item before it.
      const isHolder = content[0]?.name === "text:list" && count !== undefined;
      const next = count === undefined ? (starts[depth] ?? 1) : count + (isHolder ? 0 : 1);
      const number = Number(item.attributes["text:start-value"] ?? next);
      if (number !== following) item.attributes["text:start-value"] = `${number}`;
      counts[depth] = number;
      if (!isHolder) counts.length = depth + 1;
      following = number + 1;
    }
    for (const inner of content) if (inner.name === "text:list") stateStarts(inner, depth + 1, counts, starts);
  }
}
