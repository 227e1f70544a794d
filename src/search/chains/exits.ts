import { isNumbered } from "../../entities/extract/identifiers.ts";
import { decodeMentions, type EntityType, type Mention, type MentionRole } from "../../entities/mention.ts";
import { keyOf } from "../../entities/name-key.ts";
import type { Entity, EntityView } from "../../entities/resolve/entity-view.ts";
import type { StoredChunk } from "../../sources/read-sources.ts";
import type { Range } from "../../text/document.ts";
import { termsOf } from "../../text/terms.ts";
import { type Name, slotsAbout } from "./names.ts";
import { knownPhrases } from "./phrases.ts";
import type { Question } from "./question.ts";

/** How many characters before a name say what it is: "directed by", "born in", "Fixes". */
const LEAD_IN = 30;

interface Occurrence extends Range {
  entity: Entity;
  label: string;
  /** For a name that other passages give, this one holds it within a longer name (`inner`) or as plain words. */
  role: MentionRole | "inner" | "phrase";
  type: EntityType;
  confidence: number;
}

/** A name in a passage, by which a chain may leave it. */
export interface Exit extends Omit<Occurrence, "entity" | "label"> {
  name: Name;
  /** How much of the name the question holds, and how much the passage's own subject does. */
  asked: number;
  ownSubject: number;
  /** The share of the question in its sentence. */
  sentenceCoverage: number;
  /** The rarity of the question's words just before it. */
  introduced: number;
  /** How many names come before it. */
  order: number;
}

/** One for each entity that another passage shares, placed where the question's words are nearest. */
export function exitsOf(question: Question, slot: number, chunk: StoredChunk): Exit[] {
  const { names, words, ranking } = question;
  const { text, language, units } = chunk;
  const subjectTerms = names.subjectsOf(slot).flat();
  const rarityIn = (start: number, end: number, except: string[] = []) => {
    const terms = termsOf(text.slice(start, end), language).filter((term) => !except.includes(term));
    return words.reduce((sum, word) => sum + (word.terms.some((term) => terms.includes(term)) ? word.rarity : 0), 0);
  };
  const sentences = units.map(({ start, end }) => ({ start, end, coverage: rarityIn(start, end) / question.rarity }));
  const mentions = decodeMentions(chunk.mentions);

  const exits = new Map<string, Exit>();
  for (const { start, end, entity, label, role, type, confidence } of occurrencesIn(
    text,
    mentions,
    ranking.scope.entities,
  )) {
    const name = names.of(entity, label, language, role === "link" || isNumbered({ type }));
    if (name.slots.length < 2) continue;
    const sentence = sentences.find((one) => one.start < end && end <= one.end);
    const sentenceCoverage = sentence?.coverage ?? 0;
    const introduced = sentence?.coverage
      ? rarityIn(Math.max(sentence.start, start - LEAD_IN), start, subjectTerms)
      : 0;
    const known = exits.get(entity.id);
    if (!known) {
      const asked = names.shareHeld(name.terms, question.terms);
      const ownSubject = names.shareHeld(name.terms, subjectTerms);
      const order = mentions.filter((mention) => mention.end > 0 && mention.end <= start).length;
      exits.set(entity.id, {
        start,
        end,
        role,
        type,
        confidence,
        name,
        asked,
        ownSubject,
        sentenceCoverage,
        introduced,
        order,
      });
    } else if (known.end === 0 || introduced + sentenceCoverage > known.introduced + known.sentenceCoverage) {
      Object.assign(known, { start, end, sentenceCoverage, introduced });
    }
  }
  return [...exits.values()];
}

function occurrencesIn(text: string, mentions: Mention[], entities: EntityView): Occurrence[] {
  const found: Occurrence[] = [];
  for (const mention of mentions) {
    const entity = entities.entityOf(mention.key);
    if (entity) found.push({ ...mention, entity });
    // Other texts leave out the middle of "Antonio Lucio Vivaldi".
    const label = mention.label.replace(/ .+ /, " ");
    const short = label !== mention.label && entities.entityOf(keyOf(label));
    if (short) found.push({ ...mention, entity: short, label, role: "inner" });
  }

  const own = new Set(found.map(({ entity }) => entity.id));
  for (const { start, end, entity, isInner } of knownPhrases(text, entities)) {
    if (own.has(entity.id)) continue;
    const isWithinName = mentions.some((mention) => mention.start <= start && end <= mention.end);
    if (!isWithinName && (isInner || slotsAbout(entity).length === 0)) continue;
    const label = text.slice(start, end);
    // A script without capitals writes a name no differently from other words.
    const role = isWithinName ? "inner" : /^\p{Lo}{2}/u.test(label) ? "name" : "phrase";
    found.push({ start, end, entity, label, role, type: "Other", confidence: 0 });
  }
  return found;
}
