import type { Candidate } from "./evidence.ts";
import { type Comparison, closest, type Finding, mismatch, outweighs, sharesSlot } from "./finding.ts";
import { isFaint, isSameValue, type Value } from "./values.ts";
import { textOf, type Wording } from "./wording.ts";

const MOST_OCCURRENCES = 200;
const MOST_COUNTED = 7;

/** Each figure, date and key must stand in the sources, and for the same thing. */
export function checkValues(comparison: Comparison): Finding[] {
  const { claim, found, evidence } = comparison;
  const occurrencesIn = (candidates: Candidate[], fits: (other: Value) => boolean) =>
    candidates.flatMap((candidate) => candidate.wording.values.filter(fits).map((other) => ({ ...other, candidate })));
  const isUnused = (other: Value) => !claim.values.some((own) => isSameValue(own, other));

  return claim.values.flatMap((value): Finding | [] => {
    const said = textOf(claim, value);
    const isSame = (other: Value) => isSameValue(value, other);
    const holders = evidence.stating(value);
    const rivals = occurrencesIn(found, (other) => isLike(value, other) && !isSame(other));
    const rival = closest(comparison, value, rivals.filter(isUnused));

    if (isFaint(value)) {
      const counted = wordAfter(claim, value);
      const countsSame = rival && counted && wordAfter(rival.candidate.wording, rival) === counted;
      return countsSame && !holders.some((one) => found.includes(one))
        ? mismatch("otherCount", claim, value, rival)
        : [];
    }
    if (holders.length === 0) {
      const isPlain = value.kind === "quantity" && !value.unit;
      if (rival && (sharesSlot(claim, value, rival) || (isPlain ? outweighs(rival, undefined) : rival.affinity > 0)))
        return mismatch("missingValue", claim, value, rival);
      return {
        kind: mayBeCounted(value) ? "missingCount" : "missingValue",
        label: "unsupported",
        reason: `No source gives "${said}".`,
      };
    }
    if (found.some(({ context }) => context.values.some(isSame))) return [];
    const places = occurrencesIn([...found, ...holders.slice(0, MOST_OCCURRENCES)], isSame);
    const own = closest(comparison, value, places.slice(0, MOST_OCCURRENCES));
    if (own?.candidate.sentence.isField) return [];
    if (rival && rival.affinity > (own?.affinity ?? 0)) return mismatch("misplacedValue", claim, value, rival);
    const isByChance =
      own?.affinity === 0 &&
      own.candidate !== found[0] &&
      !own.candidate.wording.values.some((other) => other.start !== own.start && !isUnused(other));
    return isByChance
      ? { kind: "strayValue", label: "unsupported", reason: `The sources give "${said}" only for something else.` }
      : [];
  });
}

/** Whether one could stand in the other's place. */
function isLike(a: Value, b: Value): boolean {
  if (a.kind === "code" && b.kind === "code")
    return a.key.replace(/\d+/g, "") === b.key.replace(/\d+/g, "") || [a, b].every(({ key }) => key.includes("@"));
  if (a.kind !== "quantity" || b.kind !== "quantity") return a.kind === b.kind;
  const isYear = ({ amount, unit }: typeof a) => !unit && amount >= 1900 && amount < 2100;
  if (a.unit && b.unit)
    return (
      a.unit[0] === b.unit[0] || a.amount === b.amount || [a, b].every(({ unit }) => /time|months/.test(String(unit)))
    );
  return !b.isFaint && !a.unit && !b.unit && isYear(a) === isYear(b);
}

/** What a number counts. */
function wordAfter({ words }: Wording, value: Value): string | undefined {
  const next = words.find(({ start, end }) => end > value.end || (end === value.end && start > value.start));
  return next && (next.isContent || next.end === value.end) ? next.forms[0] : undefined;
}

/** A writer counts the reasons or the reviews that a source only lists. */
function mayBeCounted(value: Value): boolean {
  return value.kind === "quantity" && !value.unit && Number.isInteger(value.amount) && value.amount <= MOST_COUNTED;
}
