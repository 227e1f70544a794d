import type { Reply } from "../../answer/shapes.ts";
import { holdsValue, valuesIn } from "../../verify/values.ts";
import type { NewCase } from "../suite.ts";

/** More would fail a later answer that is right, but shorter. */
const MOST_VALUES = 5;

type Expectations = Pick<NewCase, "expectAbstention" | "minSources" | "expectedSourcePrefixes" | "requiredValues">;

interface Origin {
  question: string;
  /** Null when there was no answer. */
  reply: Reply | null;
  isRatedDown: boolean;
  /** The sources whose names and figures a case may repeat. */
  openSourceIds: Set<string>;
}

/** What a reply suggests of the right answer. Of one that is known to be bad, only that there should be an answer. */
export function expectationsOf({ question, reply, isRatedDown, openSourceIds }: Origin): Expectations {
  if (!reply || isRatedDown) return { minSources: 1 };
  if (reply.abstained) return { expectAbstention: true };

  const [sources, values] = [new Set<string>(), new Set<string>()];
  for (const { claim, label, citations } of reply.claims) {
    if (label !== "entailed") continue;
    const evidence = citations
      .flatMap((position) => reply.citations[position] ?? [])
      .filter(({ sourceId }) => openSourceIds.has(sourceId));
    for (const { externalId } of evidence) sources.add(externalId);
    for (const value of valuesIn(claim)) {
      if (value.kind === "quantity" && value.isFaint) continue;
      const words = claim.slice(value.start, value.end);
      if (!holdsValue(question, words) && evidence.some(({ quote }) => holdsValue(quote, words))) values.add(words);
    }
  }
  return {
    minSources: 1,
    ...(sources.size > 0 && { expectedSourcePrefixes: [...sources] }),
    ...(values.size > 0 && { requiredValues: [...values].slice(0, MOST_VALUES) }),
  };
}
