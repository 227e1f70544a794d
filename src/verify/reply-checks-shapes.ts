import { z } from "zod";

export const checkName = z.enum([
  "format",
  "citationCoverage",
  "citationIntegrity",
  "retrievalRelevance",
  "overCiting",
  "piiLeak",
  "mustCite",
  "length",
  "abstention",
  "ownerCitation",
  "deadlineCitation",
  "retrievalRecall",
]);
export type CheckName = z.infer<typeof checkName>;

const rate = z.number().nullable();
const pass = z.boolean().nullable();

export const replyChecks = z
  .object({
    formatValidRate: z.number().describe("1 when the reply has the shape that the API promises, or else 0"),
    citationCoverageRate: rate.describe("The share of claims that have a citation"),
    citationIntegrityRate: rate.describe("The share of citations that are the stored text of a retrieved passage"),
    citationMisattributionRate: rate,
    retrievalRelevanceProxy: rate.describe("How well the evidence matches the question, by words and by meaning"),
    overCitingRate: rate.describe("The share of citations that repeat a passage beyond need"),
    piiLeakDetected: z.boolean(),
    mustCitePass: pass,
    lengthPass: pass,
    abstentionPass: pass.describe("With nothing retrieved, the reply names no owner and no date"),
    ownerCitationPass: pass,
    deadlineCitationPass: pass,
    retrievalRecallPass: pass.describe("Something that was expected is among the retrieved passages"),
    failedChecks: z.array(checkName),
  })
  .describe("A check that does not apply is null");
export type ReplyChecks = z.infer<typeof replyChecks>;
