import type { Claim } from "./shapes.ts";

const BEFORE = { paragraph: "\n", item: "\n- ", continues: " " };

/** The claims as plain text. `marks` gives what follows each. */
export function joinClaims<One extends Omit<Claim, "citations">>(claims: One[], marks = (_claim: One) => ""): string {
  return claims
    .map((one) => `${BEFORE[one.layout]}${one.lead ? `${one.lead}: ` : ""}${one.claim}${marks(one)}`)
    .join("")
    .trim();
}
