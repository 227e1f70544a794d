import type { Inference } from "../models/local/types.ts";
import type { Range } from "../text/document.ts";
import type { Candidate, Evidence } from "./evidence.ts";
import type { ClaimLabel } from "./shapes.ts";
import { isIn, textOf, type Wording } from "./wording.ts";

export type FindingKind =
  | "missingValue"
  | "misplacedValue"
  | "strayValue"
  | "missingCount"
  | "otherCount"
  | "missingName"
  | "strayName"
  | "misplacedName"
  | "addedNegation"
  | "lostNegation"
  | "unknownField"
  | "oppositeField"
  | "otherHours";

/** Something that an exact check holds against a claim. */
export interface Finding {
  kind: FindingKind;
  label: Exclude<ClaimLabel, "entailed">;
  reason: string;
  /** The sentence that says otherwise. */
  against?: Candidate;
  /** The claim as that sentence would have it. */
  correction?: string;
}

/** A finding that stands if the entailment model likes `mended` much better than the claim as it is. */
export interface Suspicion {
  finding: Finding;
  mended: Inference;
}

/** A claim, with the sentences that it seems to come from. */
export interface Comparison {
  claim: Wording;
  found: Candidate[];
  evidence: Evidence;
}

/** Where a particular stands in a source. */
export interface Occurrence extends Range {
  candidate: Candidate;
}

/** How well the words around a place in a source match those around a part of the claim. Near words count most. */
export function affinityOf({ claim, evidence }: Comparison, part: Range, { candidate, ...place }: Occurrence): number {
  const nearness = (word: Range, to: Range) => 1 / (1 + Math.max(word.start - to.end, to.start - word.end) / 25);
  const isBeside = (word: Range, to: Range) => word.end <= to.start || word.start >= to.end;
  const nearest = new Map<string, number>();
  for (const other of candidate.wording.words.filter((word) => isBeside(word, place)))
    for (const form of other.forms) nearest.set(form, Math.max(nearest.get(form) ?? 0, nearness(other, place)));
  return claim.words
    .filter((word) => word.isContent && isBeside(word, part))
    .reduce((sum, word) => {
      const best = Math.max(
        isIn(word, candidate.context.forms) ? 0.3 : 0,
        ...word.forms.map((form) => nearest.get(form) ?? 0),
      );
      return sum + evidence.weightOf(word) * nearness(word, part) * best;
    }, 0);
}

/** The occurrence that fits the claim's part best. */
export function closest<One extends Occurrence>(comparison: Comparison, part: Range, occurrences: One[]) {
  return occurrences
    .map((occurrence) => ({ ...occurrence, affinity: affinityOf(comparison, part, occurrence) }))
    .sort((a, b) => b.affinity - a.affinity)[0];
}

/** Whether a rival fits the claim's words so much better than the claimed particular that it must be the one meant. */
export function outweighs(rival: { affinity: number }, own: { affinity: number } | undefined): boolean {
  return rival.affinity > 1.5 * (own?.affinity ?? 0) + 1;
}

/** Whether the same word stands just before both, or just after. */
export function sharesSlot(claim: Wording, part: Range, { candidate, ...place }: Occurrence): boolean {
  const neighbours = ({ words }: Wording, { start, end }: Range) => [
    words.findLast((word) => word.isContent && word.end <= start),
    words.find((word) => word.isContent && word.start >= end),
  ];
  const theirs = neighbours(candidate.wording, place);
  return neighbours(claim, part).some((word, side) => word && isIn(word, new Set(theirs[side]?.forms)));
}

/** The claim has `part` where a source has `other`. */
export function mismatch(kind: FindingKind, claim: Wording, part: Range, other: Occurrence): Finding {
  const stated = textOf(other.candidate.wording, other);
  return {
    kind,
    label: "contradicted",
    reason: `It says "${textOf(claim, part)}" where the source says "${stated}".`,
    against: other.candidate,
    correction: claim.text.slice(0, part.start) + stated + claim.text.slice(part.end),
  };
}

/** Whether the claim is a whole sentence of a source, word for word. */
export function isCopied({ claim, found: [main] }: Comparison): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[\s"“”]+|[.!。]$/g, "");
  return main !== undefined && plain(main.sentence.text) === plain(claim.text);
}
