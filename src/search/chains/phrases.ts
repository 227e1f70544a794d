import { keyOf } from "../../entities/name-key.ts";
import type { Entity, EntityView } from "../../entities/resolve/entity-view.ts";
import type { Range } from "../../text/document.ts";

const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー`;
/** Where words are not spaced, a name may start or end at any character. */
const WORD = new RegExp(String.raw`[${UNSPACED}]\p{M}*|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+`, "gv");
const MOST_WORDS = 10;
const PLAIN = /^[a-zA-Z0-9]+$/;

export interface Phrase extends Range {
  entity: Entity;
  /** It lies within a longer one. */
  isInner: boolean;
}

/** Every run of words that spells a known name, in any case. */
export function knownPhrases(text: string, entities: EntityView): Phrase[] {
  const words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    key: PLAIN.test(word) ? word.toLowerCase() : keyOf(word),
    start: index,
    end: index + word.length,
  }));
  const phrases: Phrase[] = [];
  let reach = 0;
  words.forEach(({ start }, first) => {
    const found: Phrase[] = [];
    let key = "";
    for (const word of words.slice(first, first + MOST_WORDS)) {
      key += isDigit(key.at(-1)) && isDigit(word.key[0]) ? `.${word.key}` : word.key;
      const entity = entities.entityOf(key);
      if (entity) found.push({ start, end: word.end, entity, isInner: true });
    }
    const longest = found.at(-1);
    if (longest && longest.end > reach) [longest.isInner, reach] = [false, longest.end];
    phrases.push(...found);
  });
  return phrases;
}

function isDigit(character = ""): boolean {
  return character >= "0" && character <= "9";
}
