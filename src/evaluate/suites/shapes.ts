import { z } from "zod";
import { runSummary } from "../runs/shapes.ts";
import { suiteCase } from "../suite.ts";

export const MOST_CASES = 2000;

export const suiteSummary = z.object({
  id: z.string(),
  name: z.string(),
  graph: z.string().describe("Where its questions are asked"),
  isFromFile: z.boolean().describe("Kept by `tracepilot eval FILE`, so its cases are edited in that file"),
  caseCount: z.int(),
  pinnedRunId: z.string().nullable(),
  lastRun: runSummary.nullable(),
  createdAt: z.string(),
  updatedAt: z.string(),
});
export type SuiteSummary = z.infer<typeof suiteSummary>;

export const suiteDetail = suiteSummary.extend({
  cases: z.array(suiteCase),
  runs: z.array(runSummary).describe("The last 30, newest first: the trend"),
});
export type SuiteDetail = z.infer<typeof suiteDetail>;
