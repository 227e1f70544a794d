import { z } from "zod";
import { quotation } from "../search/place.ts";
import { degradation, searchResult } from "../search/shapes.ts";
import { claimLabel, trustLevel } from "../verify/shapes.ts";

export const citation = quotation;
export type Citation = z.infer<typeof citation>;

export const claim = z.object({
  claim: z.string(),
  citations: z.array(z.int()).describe("Positions in the reply's citations"),
  layout: z
    .enum(["paragraph", "item", "continues"])
    .describe("Whether it opens a paragraph or a list item, or follows on"),
  lead: z
    .string()
    .optional()
    .describe("In an answer from several sources: the claim's source, or the link that it shows"),
  label: claimLabel.optional().describe("What its citations make of it. Absent until it has been checked."),
  reason: z.string().optional().describe("Why it has that label"),
});
export type Claim = z.infer<typeof claim>;

const side = z.object({
  says: z.string().describe("The words that differ, or the whole sentence for a negation"),
  isArchived: z.boolean(),
  citation: z.int().describe("A position in the reply's citations"),
});
export const disagreement = z.object({
  about: z.enum(["figure", "date", "name", "negation"]),
  sides: z.array(side).describe("The current source first, where that can be told"),
});
export type Disagreement = z.infer<typeof disagreement>;

export const reply = z.object({
  id: z.string().optional().describe("For feedback, and for its scores. Absent where the reply was not scored."),
  answer: z.string(),
  abstained: z.boolean(),
  trust: trustLevel.nullable(),
  doubts: z.array(z.string()).optional().describe("Why `trust` is not `grounded`, a sentence each"),
  confidence: z.number().optional().describe("The chance that it answers the question, where that was measured"),
  claims: z.array(claim),
  citations: z.array(citation),
  disagreements: z.array(disagreement).optional().describe("Present when another source contradicts the evidence"),
  nearest: z.array(searchResult).describe("On abstaining, the sources that came closest"),
  model: z.string().nullable().describe("The model that wrote the answer; null when it is quoted"),
  repairs: z
    .object({ repaired: z.int(), dropped: z.int() })
    .describe("Written sentences whose citation was corrected, and those withheld for having no source"),
  traceId: z.string(),
  degraded: z.array(degradation),
});
export type Reply = z.infer<typeof reply>;

/** A claim with its citations in place, as it is streamed. */
export const citedClaim = claim.extend({ citations: z.array(citation) });
export type CitedClaim = z.infer<typeof citedClaim>;

/** What an answering method hands back. No claims means that it abstains. */
export interface Draft {
  claims: CitedClaim[];
  trust: NonNullable<Reply["trust"]>;
  doubts?: string[];
  confidence?: number;
  disagreements?: {
    about: Disagreement["about"];
    sides: (Omit<z.infer<typeof side>, "citation"> & { citation: Citation })[];
  }[];
  model?: string;
  repairs?: Reply["repairs"];
}

export const progressEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("status"), stage: z.enum(["searching", "answering", "checking"]) }),
  citedClaim.extend({ type: z.literal("claim") }),
]);
export type ProgressEvent = z.infer<typeof progressEvent>;
