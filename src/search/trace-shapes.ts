import { z } from "zod";
import { ENTITY_TYPES } from "../entities/mention.ts";
import { place, quotation } from "./place.ts";

export const entity = z.object({ id: z.string(), label: z.string(), type: z.enum(ENTITY_TYPES) });

export const pathNode = entity.extend({
  score: z.number().describe("That of the best result that mentions it"),
  chunkIds: z.array(z.string()).describe("The results that mention it"),
  inQuestion: z.boolean(),
});
export type PathNode = z.infer<typeof pathNode>;

export const intent = z.object({
  type: z.enum(["semantic", "relational"]),
  alpha: z.number().describe("The weight of a passage's own score"),
  beta: z.number().describe("The weight of its chains' score; 1 − alpha"),
  decidedBy: z.enum(["signals", "model", "caller"]),
  markers: z.array(z.string()).describe("The words of the question that point either way"),
});
export type Intent = z.infer<typeof intent>;

export const hop = z.object({
  fromId: z.string().nullable().describe("The earlier passage's chunkId; null when the question alone led here"),
  toId: z.string().describe("A chunkId"),
  entityId: z.string().nullable().describe("The node that joins them; null within one source, or from the question"),
  confidence: z.number().describe("The share of all chains, by weight, that hold both passages"),
  covers: z.array(z.string()).describe("Words of the question that no earlier passage of the chain holds"),
  evidence: z.array(quotation).describe("The sentences that name the entity, the earlier passage's first"),
});
export type Hop = z.infer<typeof hop>;

export const traceLog = z.object({
  intent,
  terms: z.array(z.string()),
  executionPath: z.object({
    keywordSeeds: z.array(z.string()).describe("The chunkIds of the results that keywords ranked among their first"),
    vectorSeeds: z.array(z.string()).describe("The same, for vectors"),
    linkedSeeds: z.array(z.string()).describe("The results whose subject the question names"),
    chain: z.array(z.string()).describe("The best chain, in order"),
    graphHops: z.array(hop).describe("How each passage of the best chain was reached, and then other results"),
  }),
  scores: z.array(
    z.object({
      chunkId: z.string(),
      keywords: z.number(),
      vector: z.number().nullable(),
      reranker: z.number().nullable(),
      text: z.number().describe("The three above, together"),
      graph: z.number().describe("A result's score is alpha × text + beta × graph, unless editions changed places"),
    }),
  ),
  withoutGraph: z.array(place.extend({ score: z.number() })).describe("The ranking by the text score alone"),
  metrics: z.object({ totalNodesEvaluated: z.int(), chainsScored: z.int(), hubsThrottled: z.int() }),
  timingsMs: z.record(z.string(), z.number()),
});
export type TraceLog = z.infer<typeof traceLog>;
