// The reasons, other than being a name, for which a word may have capitals.
import type { Word } from "./capitalised-runs.ts";
import { type Found, textAfter, textBefore } from "./found.ts";
import { endsLikeName, hasPersonalShape, isKnownProduct } from "./type-cues.ts";
import { isEverydayWord, isOrdinaryWord, isRareWord, mayNamePerson } from "./vocabulary.ts";

/** After these, any word has a capital. */
const OPENING = /(?:^[^\p{L}\ufffc]*|[.!?:;|•—]["”)]? ?["“(*]* ?| [-–] |\]\s|\n\s*)$/u;
const CONTROL_BEFORE =
  /\b(?:click|select|choose|press|tap|hit|under|check|marked|says?|enable)(?: on)?(?: the)? ["“]?$|> $|^(?:status|priority|type): (?:\w+ )?$/i;
const CONTROL_AFTER =
  /^[,.]?["”]? (?:button|tab|menu|field|link|option|section|box|icon|column|drop-?down|checkbox|tile|panel|status)\b|^ >/;
const DETERMINER = /\b(?:an?|the|your|my|our|their|its|each|any|[a-z]+['’]s) ["“]?$/i;
const ABSTRACT = /^\p{L}{5,}(?:ing|(?:al|ive|ous|[ae]nt|ate)ly|[st]ions?|ments?|ness|ity|ized?)$/u;
/** From the start of a line, cell or label, and up to its end, there is no long word in lower case. */
const TITLE_CASE_BEFORE = /(?:^|[|:;.] )(?:[^\p{Ll}\s]\S* |\p{Ll}{1,3} )*(?:\S+\/)?$/u;
const TITLE_CASE_AFTER = /^(?:\/\S+)?(?: [^\p{Ll}\s]\S*| \p{Ll}{1,3}(?= \p{Lu}))*?(?:[:;]| [|–-] | ?\|?$)/u;

export function opensSentence(text: string, word: Word): boolean {
  return OPENING.test(textBefore(text, word));
}

export function mayOpenAsWord(word: Word): boolean {
  return isPlain(word) || isRareWord(word.text) || ABSTRACT.test(word.text);
}

/** Ordinary words in a label, a cell or a list's item in title case: "Next Steps:" */
export function isInTitleCase(text: string, words: Word[]): boolean {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last || !words.every(isPlain) || (words.length > 1 && endsLikeName(last.text))) return false;
  return TITLE_CASE_AFTER.test(textAfter(text, last)) && TITLE_CASE_BEFORE.test(textBefore(text, first));
}

/** What a manual says to click. Its verbs take names too: "says Ana Ruiz", "check Grafana", "hit PayBridge". */
export function isControl(text: string, found: Found): boolean {
  if (CONTROL_AFTER.test(textAfter(text, found))) return true;
  if (!CONTROL_BEFORE.test(textBefore(text, found))) return false;
  const words = found.label.split(" ");
  const isPerson = hasPersonalShape(found.label) && words.every(mayNamePerson);
  return !isPerson && !words.every((word) => isKnownProduct(word) || (/\p{Ll}/u.test(word) && !isOrdinaryWord(word)));
}

/** Whether the first word has its capital only because it comes first. */
export function readsAsSentence(words: Word[]): boolean {
  const [first, second] = words;
  const last = words.at(-1);
  if (!first || !second || !last) return false;
  if (/^\p{L}{3,}(?:ly|ed|ing)$/u.test(first.text) && first.text !== "United") {
    return !endsLikeName(last.text);
  }
  if (second.gap === " the " || second.gap.startsWith(" for ")) return true;
  if (second.gap.startsWith(" of ")) return /^(?:Members?|Parts?|Examples?|Users?|Use|One|List)$/.test(first.text);
  return second.gap === " " && (isAcronym(second) || isKnownProduct(second.text));
}

/** "Your Itinerary", and "Health and Safety" in a line in title case. "The Doors" may be a band. */
export function isCapitalisedNoun(text: string, word: Word): boolean {
  if (!isPlain(word)) return false;
  const before = textBefore(text, word);
  return /[/>] ?$/.test(before) || ABSTRACT.test(word.text) || (DETERMINER.test(before) && !word.text.endsWith("s"));
}

/** An ordinary word, apart from its capital. */
export function isPlain(word: Word): boolean {
  return (
    !isAcronym(word) && !isKnownProduct(word.text) && !/\p{Ll}\p{Lu}/u.test(word.text) && isOrdinaryWord(word.text)
  );
}

export function isAcronym(word: Word): boolean {
  return /^[\p{Lu}\d]{2,}s?$/u.test(word.text) && !isShouted(word);
}

export function isShouted({ text }: Word): boolean {
  return text !== "US" && /^[A-Z]{2,}$/.test(text) && (text.length > 4 ? isOrdinaryWord(text) : isEverydayWord(text));
}
