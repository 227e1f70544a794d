import type { Candidate } from "./evidence.ts";
import type { Comparison, Finding } from "./finding.ts";
import { isIn, type Word, type Wording, wordingOf } from "./wording.ts";

const ADMITS_IGNORANCE =
  /\b(?:unknown|unclear|unspecified|information|specified|specify|mention\w*|listed|indicat\w+|details)\b/i;
const DENIED_AFTER =
  /^(?:(?!\bbut\b|, and\b|\b(?:is|are) [a-m])[^.;]){0,50}?(?:\b(?:is|are) ?n['’o]t\b|\bunavailable|: ?(?:no|false))/i;
const DENIED_BEFORE = /\b(?:lack\w*|rather than|absence of)\b[^,;]*$/i;

/** A claim that speaks of a JSON field which is true, false or null must agree with it. */
export function checkFields({ claim, evidence }: Comparison): Finding[] {
  const verdicts = evidence.flags.flatMap((field) => {
    const { name = "", value = null } = field.sentence.flag ?? {};
    const mention = mentionOf(name, claim, evidence.language);
    if (!mention) return [];
    const isDenied =
      mention.isDenied ||
      DENIED_AFTER.test(claim.text.slice(mention.end)) ||
      DENIED_BEFORE.test(claim.text.slice(0, mention.start));
    const isAffirmedInProse =
      !isDenied &&
      evidence.holdersOf(mention).some((one) => !one.sentence.flag && mentionOf(name, one.wording, evidence.language));
    const agrees = value === null ? isDenied && ADMITS_IGNORANCE.test(claim.text) : value !== isDenied;
    return { field, name, agrees: agrees || isAffirmedInProse };
  });
  // Of a list of records, one that agrees may be the one meant.
  const agreed = new Set(verdicts.filter(({ agrees }) => agrees).map(({ name }) => name));
  return verdicts.filter(({ name }) => !agreed.has(name)).map(({ field }) => findingAbout(field));
}

/** The last word of the place where a text names the field. */
function mentionOf(name: string, { words }: Wording, language: string): Word | undefined {
  const joined = name.toLowerCase().replaceAll(" ", "");
  const parts = wordingOf(name, language).words;
  const named = parts.length > 2 ? parts.slice(-1) : parts;
  const mention =
    words.find(({ text }) => text.toLowerCase() === joined) ??
    words.find((word, at) =>
      named.every((_, back) => isIn(words[at - back] ?? word, new Set(named.at(-1 - back)?.forms.slice(0, 1)))),
    );
  // "Main Street" is no street parking.
  const isName = mention && mention.start > 0 && /^\p{Lu}\p{Ll}+$/u.test(mention.text) && !/^\p{Lu}/u.test(name);
  return named.length > 0 && !isName ? mention : undefined;
}

function findingAbout(against: Candidate): Finding {
  const { name, value = null } = against.sentence.flag ?? {};
  return value === null
    ? { kind: "unknownField", label: "unsupported", reason: `The source leaves "${name}" empty.`, against }
    : { kind: "oppositeField", label: "contradicted", reason: `The source has "${name}" as ${value}.`, against };
}
