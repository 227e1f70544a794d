import { ownersNamed } from "./check-records.ts";
import type { Candidate } from "./evidence.ts";
import type { Comparison, Finding } from "./finding.ts";
import { isIn, type Word, type Wording, wordingOf } from "./wording.ts";

const ADMITS_IGNORANCE =
  /\b(?:unknown|unclear|unspecified|information|specified|specify|mention\w*|listed|indicat\w+|details)\b/i;
const DENIED_AFTER =
  /^(?:(?!\bbut\b|, and\b|\b(?:is|are) [a-m])[^.;]){0,50}?(?:\b(?:is|are) ?n['’o]t\b|\bunavailable|: ?(?:no|false))/i;
const DENIED_BEFORE = /\b(?:lack\w*|rather than|absence of)\b[^,;]*$/i;
/** A cell of a row as `labelRow` writes it. */
const FLAG_CELL = /(?<=^|; )(?<name>[^:;]{1,80}): (?:(?<yes>yes|true)|no|false)(?=; |$)/gi;

interface Flag {
  name: string;
  value: boolean | null;
  against: Candidate;
}

/** A claim that speaks of a JSON field or a table's cell which is true, false or null must agree with it. */
export function checkFields(comparison: Comparison): Finding[] {
  const { claim, evidence } = comparison;
  const named = new Set(ownersNamed(comparison).flatMap((owner) => evidence.records.get(owner) ?? []));
  const fields = [...evidence.flags].flatMap(([name, all]) => {
    const mention = mentionOf(name, claim, evidence.language);
    if (!mention) return [];
    const isInProse = (one: Candidate) => !one.sentence.flag && mentionOf(name, one.wording, evidence.language);
    if (!isDenied(claim, mention) && evidence.holdersOf(mention).some(isInProse)) return [];
    const own = all.filter((one) => named.has(one));
    const meant = own.length > 0 ? own : all;
    return disagreement(
      claim,
      mention,
      meant.map((against) => ({ name, value: against.sentence.flag?.value ?? null, against })),
    );
  });
  const cells = [...Map.groupBy(cellsIn(comparison), ({ name }) => name)].flatMap(([name, flags]) => {
    const mention = mentionOf(name, claim, evidence.language);
    return mention ? disagreement(claim, mention, flags) : [];
  });
  return [...fields, ...cells];
}

function cellsIn({ found }: Comparison): Flag[] {
  return found
    .filter(({ sentence }) => !sentence.isField && sentence.text.includes("; "))
    .flatMap((against) =>
      [...against.sentence.text.matchAll(FLAG_CELL)].map(({ groups }) => ({
        name: groups?.name ?? "",
        value: groups?.yes !== undefined,
        against,
      })),
    );
}

/** Of a list of records, one that agrees may be the one meant. */
function disagreement(claim: Wording, mention: Word, flags: Flag[]): Finding[] {
  const denies = isDenied(claim, mention);
  const admitsIgnorance = denies && ADMITS_IGNORANCE.test(claim.text);
  const agrees = flags.some(({ value }) => (value === null ? admitsIgnorance : value !== denies));
  return agrees ? [] : flags.slice(0, 1).map(findingAbout);
}

function isDenied({ text }: Wording, mention: Word): boolean {
  return (
    mention.isDenied || DENIED_AFTER.test(text.slice(mention.end)) || DENIED_BEFORE.test(text.slice(0, mention.start))
  );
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

function findingAbout({ name, value, against }: Flag): Finding {
  return value === null
    ? { kind: "unknownField", label: "unsupported", reason: `The source leaves "${name}" empty.`, against }
    : { kind: "oppositeField", label: "contradicted", reason: `The source has "${name}" as ${value}.`, against };
}
