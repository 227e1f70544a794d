import { z } from "zod";
import { degradation } from "../../search/shapes.ts";
import { visibility } from "../../traces/shapes.ts";
import { trustLevel } from "../../verify/shapes.ts";
import { replyScores } from "../replies/shapes.ts";
import { suiteCase } from "../suite.ts";

const standing = z.object({
  isCited: z.boolean(),
  isInBoth: z.boolean().describe("Whether it was retrieved on the other side too"),
});

const replaySide = z.object({
  traceId: z.string(),
  model: z.string().nullable(),
  trust: trustLevel.nullable(),
  confidence: z.number().nullable(),
  latencyMs: z.number(),
  scores: replyScores.nullable().describe("Null when there was no answer"),
  degradedStages: z.array(degradation.shape.stage),
  visibility,
  answer: z.string().nullable().describe("Null unless it is shown"),
  sources: z
    .array(
      z.union([
        standing.extend({ sourceId: z.string(), title: z.string() }),
        standing.extend({ hidden: visibility.exclude(["shown"]) }),
      ]),
    )
    .describe("Those that were retrieved, best first"),
});
export type ReplaySide = z.infer<typeof replaySide>;

export const replay = z.object({
  isSameAnswer: z.boolean(),
  original: replaySide,
  replayed: replaySide,
});
export type Replay = z.infer<typeof replay>;

export const addedCase = z.object({
  suiteId: z.string(),
  suiteName: z.string(),
  case: suiteCase,
  isNew: z.boolean().describe("False when the suite already had this reply's case, which is left as it was"),
});
export type AddedCase = z.infer<typeof addedCase>;
