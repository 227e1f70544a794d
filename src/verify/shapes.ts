import { z } from "zod";

export const LONGEST_CHECKED_ANSWER = 20_000;
export const LONGEST_SOURCES = 500_000;

export const claimLabel = z.enum(["entailed", "unsupported", "contradicted"]);
export type ClaimLabel = z.infer<typeof claimLabel>;

export const trustLevel = z.enum(["grounded", "review", "warning"]);
export type TrustLevel = z.infer<typeof trustLevel>;

export const verifyRequest = z.object({
  answer: z.string().max(LONGEST_CHECKED_ANSWER),
  sources: z
    .array(z.string())
    .refine((sources) => sources.reduce((length, source) => length + source.length + 1, 0) <= LONGEST_SOURCES, {
      error: `Too long: the sources may have up to ${LONGEST_SOURCES} characters together`,
    })
    .describe("The texts that the answer should rest on: prose, Markdown or JSON"),
});
export type VerifyRequest = z.infer<typeof verifyRequest>;

const range = { charStart: z.int(), charEnd: z.int() };

export const checkedClaim = z.object({
  claim: z.string(),
  ...range,
  label: claimLabel,
  reason: z.string(),
  evidence: z
    .array(z.object({ source: z.int().describe("A position in `sources`"), ...range, quote: z.string() }))
    .describe("The sentences or fields that it was checked against"),
});
export type CheckedClaim = z.infer<typeof checkedClaim>;

export const verification = z.object({
  claims: z.array(checkedClaim),
  trust: trustLevel.nullable().describe("`grounded` when every claim is entailed; null when there is none"),
});
export type Verification = z.infer<typeof verification>;
