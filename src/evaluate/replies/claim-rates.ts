import type { Reply } from "../../answer/shapes.ts";
import { ratio } from "../../traces/reports/period.ts";
import type { ClaimLabel } from "../../verify/shapes.ts";
import type { ClaimRates, LabelledClaim } from "./shapes.ts";

export function labelledClaimsOf({ claims, citations }: Reply): LabelledClaim[] {
  return claims.map(({ claim, label, reason, citations: positions }) => ({
    claim,
    label: label ?? null,
    supportingChunkIds:
      label === "entailed" ? [...new Set(positions.flatMap((at) => citations[at]?.chunkId ?? []))] : [],
    rationale: reason ?? "It was not checked.",
  }));
}

/** Shares of the claims that have a label. */
export function claimRatesOf(claims: LabelledClaim[]): ClaimRates {
  const labels = claims.flatMap(({ label }) => label ?? []);
  const shareOf = (wanted: ClaimLabel) => ratio(labels.filter((label) => label === wanted).length, labels.length);
  return {
    groundedClaimRate: shareOf("entailed"),
    unsupportedClaimRate: shareOf("unsupported"),
    contradictionRate: shareOf("contradicted"),
  };
}
