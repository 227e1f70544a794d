import { z } from "zod";
import { reply } from "../answer/shapes.ts";
import { feedback } from "../evaluate/replies/shapes.ts";
import { quotation } from "../search/place.ts";
import { searchResponse } from "../search/shapes.ts";
import { entity, intent } from "../search/trace-shapes.ts";

export const MOST_NODES = 50;

export const session = z.object({
  id: z.string(),
  title: z.string().nullable().describe("Null until its first question, unless one was given"),
  graph: z.string(),
  updatedAt: z.string(),
});
export type Session = z.infer<typeof session>;

export const sessionTrace = z.object({
  id: z.string(),
  query: z.string(),
  createdAt: z.string(),
  feedback: feedback.nullable().describe("What you said of the reply"),
  search: searchResponse
    .nullable()
    .describe("Null once a source behind it or the reply has been deleted, or is no longer shared with you"),
  reply: reply.nullable().describe("Null then too, and for a search that asked for no answer"),
});
export type SessionTrace = z.infer<typeof sessionTrace>;

export const storedSession = z.object({ graph: session.shape.graph, traces: z.array(sessionTrace) });
export type StoredSession = z.infer<typeof storedSession>;

export const subgraph = z.object({
  nodes: z.array(
    entity.extend({
      passages: z.int().describe("Those that you may read and that mention it"),
      isRequested: z.boolean(),
    }),
  ),
  edges: z.array(
    z.object({
      fromId: z.string(),
      toId: z.string(),
      confidence: z.number().describe("From 0 to 1: higher for names that stand close, and in several sources"),
      evidence: quotation,
    }),
  ),
});
export type Subgraph = z.infer<typeof subgraph>;

export const summary = entity.extend({
  summary: z.string().describe("One sentence"),
  citations: z.array(quotation),
  ...reply.pick({ model: true, degraded: true }).shape,
});
export type Summary = z.infer<typeof summary>;

export const suggestion = z.object({
  question: z.string(),
  type: intent.shape.type,
  nodeIds: z.array(z.string()).describe("The entities that it names"),
});
export type Suggestion = z.infer<typeof suggestion>;
