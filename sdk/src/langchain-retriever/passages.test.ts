import { expect, test } from "vitest";
import { passagesOf } from "./passages.ts";

test("each passage carries the hop that led to it, with its entity named", () => {
  const entity = { id: "infra412", label: "INFRA-412", type: "Ticket" };
  const hop = { confidence: 0.5, evidence: [{ quote: "It closes INFRA-412." }] };
  const graphHops = [
    { ...hop, fromId: null, toId: "1", entityId: null },
    { ...hop, fromId: "1", toId: "2", entityId: entity.id },
  ];
  const passages = passagesOf({
    results: ["2", "1", "3"].map((chunkId) => ({ chunkId })),
    nodes: [{ ...entity, score: 1 }],
    traceLog: { scores: [], executionPath: { graphHops } },
  });
  expect(passages.map(({ metadata }) => metadata.hop)).toEqual([
    { ...hop, fromId: "1", entity },
    { ...hop, fromId: null, entity: null },
    null,
  ]);
});
