import type { Inference } from "../models/local/types.ts";
import type { Candidate } from "./evidence.ts";
import type { Comparison } from "./finding.ts";
import { isFaint, isSameValue, type Value } from "./values.ts";
import { isIn, textOf, type Wording } from "./wording.ts";

/** Such a sentence has its subject in the one before it. */
const REFERS_BACK = /^\W*(?:it|its|they|their|this|these|that|he|she|his|her)\b/i;
const LONGEST_ANTECEDENT = 200;

/** The claim against its evidence in reading order, with the headings that the claim draws on. */
export function inferenceOf({ claim, found, evidence }: Comparison): Inference {
  const [main] = found;
  const before = main && REFERS_BACK.test(main.sentence.text) ? evidence.all[main.at - 1] : undefined;
  const isAntecedent =
    before?.sentence.source === main?.sentence.source && before && before.sentence.text.length <= LONGEST_ANTECEDENT;
  const parts = [...found, ...(isAntecedent ? [before] : [])]
    .sort((a, b) => a.at - b.at)
    .flatMap(({ sentence: { text, context }, wording, context: { forms } }) => {
      const isNeeded = claim.words.some((word) => word.isContent && isIn(word, forms) && !isIn(word, wording.forms));
      return [...(isNeeded ? [`${context.replace(/:$/, "")}:`] : []), /[\p{L}\p{N}]$/u.test(text) ? `${text}.` : text];
    });
  return { premise: [...new Set(parts)].join(" "), hypothesis: inWordsOf(found, claim) };
}

/** The model takes "$2.5M" and "2,500,000" for a contradiction, so a value that is right is written as its source has it. */
function inWordsOf(found: Candidate[], claim: Wording): string {
  const stated = found.flatMap(({ wording }) =>
    wording.values.map((value) => ({ value, text: textOf(wording, value) })),
  );
  const hasUnit = (value: Value) => value.kind === "quantity" && value.unit !== undefined;
  let [text, from] = ["", 0];
  for (const own of claim.values) {
    const twin = stated.find(
      ({ value }) =>
        value.kind === own.kind && hasUnit(value) === hasUnit(own) && !isFaint(value) && isSameValue(own, value),
    );
    if (own.start < from || !twin || isFaint(own) || own.kind === "weekday") continue;
    text += claim.text.slice(from, own.start) + twin.text;
    from = own.end;
  }
  return text + claim.text.slice(from);
}
