import { ENGLISH, stopWordsOf } from "../../text/languages.ts";
import { type Found, matchesOf, nameAt, rangeOf, textAfter, textBefore } from "./found.ts";
import { isOrdinaryWord, PREFIXES, wordSet } from "./vocabulary.ts";

const FILE = "tsx?|jsx?|py|rb|go|rs|java|kt|sh|sql|ya?ml|toml|json|tf|md";
const CODE_NAME = new RegExp(
  String.raw`(?<![\w.\p{Ll}\p{Lu}-])(?:${[
    String.raw`(?<dotted>(?:[A-Za-z\d][\w-]{0,40}\.){1,4}(?:gov|com|org|io|net|dev|${FILE}))`,
    String.raw`(?<snake>[A-Za-z][A-Za-z\d]{0,40}(?:_[A-Za-z\d]{1,40}){1,8})`,
    String.raw`(?<camel>[a-z]{3,30}(?:[A-Z][a-z\d]{1,30}){1,8})`,
    String.raw`(?<kebab>[a-z][a-z\d]{0,30}(?:-[a-z\d]{1,30}){1,6})`,
    String.raw`(?<word>[a-z][a-z\d]{1,30})(?=\x60|@\d| (?:(?:from |to )?v?\d+\.[\dx]|library|package|crate|gem\b))`,
  ].join("|")})(?![\w\p{Ll}\p{Lu}-])`,
  "gu",
);

/** Far cheaper than the search, which most sentences do not need. */
const MAY_HOLD_CODE = /\w[_.@-]\w|[a-z][A-Z]|\x60| (?:library|package|crate|gem)/;

const COMPONENTS = wordSet(`service svc api worker gateway proxy db cli sdk client server daemon operator controller
  lib js core ui app bot queue cache store scheduler consumer indexer exporter agent prod staging utils`);
const MODIFIERS =
  wordSet(`up ups down out outs off offs ins ons over back through well long short high low full half part one two three
  first second third last next new old real open read write end per all no non best top only free wide based time term
  day week month year hour minute level like side specific friendly safe large small same`);
const KIND_AFTER = /^\x60? (?:service|library|package|repo|repository|cluster|module|job|queue|flag|v?\d+\.[\dx])/;

/** Whether the text is about software, where two plain words with a hyphen are likely to be a name. */
export function isTechnical(text: string): boolean {
  return /\b(?:PR #?\d|pull\/\d|Merged|[A-Z]{3,10}-\d{2}|rolled back|latency|(?!self|full)[a-z]{3,20}-(?:service|svc|api|worker)\b)/.test(
    text,
  );
}

/** Domains, files, snake_case, camelCase, kebab-case and packages. CamelCase is found as any capitalised word is. */
export function codeNames(text: string, inTechnicalText: boolean): Found[] {
  if (!MAY_HOLD_CODE.test(text)) return [];
  return matchesOf(text, CODE_NAME).flatMap((match) => {
    const { dotted, kebab, word } = match.groups ?? {};
    const range = rangeOf(match);
    const found = () => nameAt(text, range, "Code", 0.9);
    if (dotted) return /\.(?:gov|com|org|io|net|dev)$/.test(dotted) ? { ...found(), type: "Service" } : found();
    if (!kebab && !word) return found();
    const after = textAfter(text, range);
    const isQuoted = textBefore(text, range).endsWith("`") && after.startsWith("`");
    if (word) return isOrdinaryWord(word) || !inTechnicalText ? [] : found();

    const parts = match[0].split("-");
    if (isQuoted) return found();
    if (parts.some(isModifier)) return { ...found(), otherwise: [] };
    if (COMPONENTS.has(parts.at(-1) ?? "") || /-v\d+$/.test(match[0])) return found();
    const isAdjective = /(?:ed|ing|ly|ble|al|ic|ive|ant|ent|ous)$|^[a-z]+(?:ly|ed)-/.test(match[0]);
    const isLikely = KIND_AFTER.test(after) || !/\ban? $/i.test(textBefore(text, range));
    return inTechnicalText && isLikely && !isAdjective
      ? { ...found(), confidence: 0.6 }
      : { ...found(), otherwise: [] };
  });
}

function isModifier(part: string): boolean {
  return MODIFIERS.has(part) || PREFIXES.has(part) || stopWordsOf(ENGLISH).has(part);
}
