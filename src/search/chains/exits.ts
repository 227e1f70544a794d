import { decodeMentions, type EntityType, type MentionRole } from "../../entities/mention.ts";
import { keyOf } from "../../entities/name-key.ts";
import type { StoredChunk } from "../../sources/read-sources.ts";
import type { Range } from "../../text/document.ts";
import { termsOf } from "../../text/terms.ts";
import type { Name } from "./names.ts";
import { knownPhrases } from "./phrases.ts";
import type { Question } from "./question.ts";

/** How many characters before a name say what it is: "directed by", "born in", "Fixes". */
const LEAD_IN = 30;

/** A name in a passage, by which a chain may leave it. */
export interface Exit extends Range {
  name: Name;
  /** `phrase` for a name that other passages give, and that this one holds as plain words or inside a longer name. */
  role: MentionRole | "phrase" | "inner";
  type: EntityType;
  confidence: number;
  /** How much of the name the question holds. */
  asked: number;
  /** How much of the passage's subject it is. */
  ownSubject: number;
  /** The share of the question in its sentence. */
  sentenceCoverage: number;
  /** The rarity of the question's words just before and after it. */
  before: number;
  after: number;
  /** Its place among the passage's names. */
  order: number;
}

export function exitsOf(question: Question, slot: number, chunk: StoredChunk): Exit[] {
  const { names, words, ranking } = question;
  const { entities } = ranking.scope;
  const { text, language } = chunk;
  const rarityIn = (part: string, except: string[] = []) => {
    const terms = termsOf(part, language).filter((term) => !except.includes(term));
    return words.reduce((sum, word) => sum + (word.terms.some((term) => terms.includes(term)) ? word.rarity : 0), 0);
  };
  const total = words.reduce((sum, word) => sum + word.rarity, 0) || 1;
  const sentences = chunk.units.map((unit) => ({
    ...unit,
    coverage: rarityIn(text.slice(unit.start, unit.end)) / total,
  }));
  const subjectTerms = names.subjectsOf(slot).flat();

  const mentions = decodeMentions(chunk.mentions);
  const found = mentions.flatMap((mention) => {
    const entity = entities.entityOf(mention.key);
    const parts = mention.label.split(" ");
    const short = parts.length > 2 ? entities.entityOf(keyOf(`${parts[0]} ${parts.at(-1)}`)) : undefined;
    return [
      ...(entity ? [{ ...mention, entity, role: mention.role as Exit["role"] }] : []),
      ...(short ? [{ ...mention, entity: short, label: `${parts[0]} ${parts.at(-1)}`, role: "inner" as const }] : []),
    ];
  });
  const own = new Set(found.map(({ entity }) => entity.id));
  for (const { start, end, entity, isInner } of knownPhrases(text, entities)) {
    if (own.has(entity.id)) continue;
    const label = text.slice(start, end);
    const isWithinName = mentions.some((mention) => mention.start <= start && end <= mention.end);
    if (!isWithinName && (isInner || !isSubjectOfAny(entity))) continue;
    found.push({
      start,
      end,
      entity,
      label,
      key: entity.id,
      type: "Other",
      confidence: 0,
      role: isWithinName ? "inner" : "phrase",
    });
  }

  const exits = new Map<string, Exit>();
  for (const { start, end, entity, label, role, type, confidence } of found) {
    const name = names.of(entity, label, language, role === "link" || type === "PR" || type === "Ticket");
    if (name.slots.length < 2) continue;
    const sentence = sentences.find((unit) => unit.start < end && end <= unit.end);
    const place = {
      start,
      end,
      sentenceCoverage: sentence?.coverage ?? 0,
      before: sentence ? rarityIn(text.slice(Math.max(sentence.start, start - LEAD_IN), start), subjectTerms) : 0,
      after: sentence ? rarityIn(text.slice(end, Math.min(sentence.end, end + LEAD_IN)), subjectTerms) : 0,
    };
    const known = exits.get(entity.id);
    if (known) {
      if (place.before + place.sentenceCoverage > known.before + known.sentenceCoverage) Object.assign(known, place);
      continue;
    }
    const asked = names.shareHeld(name.terms, question.terms);
    const ownSubject = names.shareHeld(name.terms, subjectTerms);
    const order = mentions.filter((mention) => mention.end > 0 && mention.end <= start).length;
    exits.set(entity.id, { ...place, name, role, type, confidence, asked, ownSubject, order });
  }
  return [...exits.values()];
}

function isSubjectOfAny({ slots }: Name["entity"]): boolean {
  for (const role of slots.values()) if (role === "subject" || role === "lead") return true;
  return false;
}
