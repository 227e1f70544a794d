import { YES_OR_NO } from "../verify/split-claims.ts";

const INVERTED = /^(?<verb>is|are|was|were|do|does|did|can|could|may|must|should|will|has|have) (?<rest>.+?)\??$/i;
const PRONOUN = /^(?:I|we|you|he|she|it|they|there)\b/i;

/** Undefined for a sentence that opens with neither "yes" nor "no". */
export function isYesIn(sentence: string): boolean | undefined {
  const verdict = YES_OR_NO.exec(sentence)?.[0];
  return verdict === undefined ? undefined : /^yes/i.test(verdict);
}

/** What a "yes" asserts: "Can I expense a taxi?" gives "I can expense a taxi." Undefined for any other question. */
export function affirmationOf(lastSentence: string): string | undefined {
  const { verb, rest } = INVERTED.exec(lastSentence)?.groups ?? {};
  if (!verb || !rest) return undefined;
  // Where the subject ends cannot be told without a parser, and the model reads past a missing verb.
  return `${rest.replace(PRONOUN, `$& ${verb.toLowerCase()}`)}.`;
}
