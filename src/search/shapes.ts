import { z } from "zod";
import { storable } from "../text/storable.ts";
import { place } from "./place.ts";
import { pathNode, traceLog } from "./trace-shapes.ts";

export const LONGEST_QUESTION = 4000;
export const MOST_RESULTS = 100;

export const question = z.string().trim().min(1, "is empty").max(LONGEST_QUESTION).overwrite(storable);

export const searchFilter = z.strictObject({
  collectionIds: z.array(z.string()).max(100).optional(),
  sourceIds: z.array(z.string()).max(100).optional(),
  from: z.iso.date().optional().describe("The first day, in UTC"),
  to: z.iso.date().optional().describe("The last day, in UTC"),
});
export type SearchFilter = z.infer<typeof searchFilter>;

/** A stage that should have run and did not. */
export const degradation = z.object({
  stage: z.enum(["embeddings", "reranker", "reader", "router", "generation", "verifier", "entities"]),
  reason: z.string(),
});
export type Degradation = z.infer<typeof degradation>;

export const searchResult = place.extend({
  text: z.string(),
  score: z.number(),
  snippet: z
    .object({ text: z.string(), highlights: z.array(z.object({ start: z.int(), end: z.int() })) })
    .describe("The part of the text that best matches, and the matching words in it"),
});
export type SearchResult = z.infer<typeof searchResult>;

export const searchResponse = z.object({
  results: z.array(searchResult),
  nodes: z.array(pathNode).describe("The entities that join the results, and those that the question names"),
  context: z.string().describe("The results as numbered passages, for a prompt"),
  traceLog,
  traceId: z.string(),
  degraded: z.array(degradation),
});
export type SearchResponse = z.infer<typeof searchResponse>;
