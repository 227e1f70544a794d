import { decodeMentions, type Mention } from "../entities/mention.ts";
import type { Entity } from "../entities/resolve/entity-view.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Unit } from "../text/document.ts";

/** What follows the name in "Ledger is the…", "Ana Ruiz (@ana) was a…" and "Ledger, our…". */
const DEFINES = /^["”`]?(?: \([^)]{0,80}\))?(?:,| is| are| was| were) (?:an?|the|our|one of) /i;
/** Shorter, and with no full stop, it is a caption or a field. */
const SHORTEST_SENTENCE = 25;
/** Leaves room for "The " or a quotation mark. */
const OPENING = 5;
/** "Owner: Revenue" says something of a thing, but not what it is. */
const FIELD = /^\p{L}+(?: \p{L}+)?: /u;
/** `subject` is more than all the others together. */
const WORTH = { subject: 20, defines: 4, opens: 4, named: 2.5, prose: 2, leads: 1 };

export interface DefiningSentence {
  chunk: StoredChunk;
  unit: Unit;
  /** Whether it says what the entity is. */
  defines: boolean;
  /** Whether it is the first prose under a title or heading that names the entity. */
  opens: boolean;
}

/** The sentence of these chunks that best says what the entity is. Of equals, the first. */
export function definingSentence(entity: Entity, chunks: StoredChunk[]): DefiningSentence | undefined {
  const [best] = chunks
    .flatMap((chunk) => {
      const mentions = decodeMentions(chunk.mentions).filter(({ key }) => entity.keys.includes(key));
      return sentencesAbout(chunk, mentions);
    })
    .sort((a, b) => b.score - a.score);
  return best;
}

function sentencesAbout(chunk: StoredChunk, mentions: Mention[]): (DefiningSentence & { score: number })[] {
  const isProse = ({ kind, start, end }: Unit) =>
    (kind === "paragraph" || kind === "item") && (end - start >= SHORTEST_SENTENCE || chunk.text[end - 1] === ".");
  const isStatement = (unit: Unit) => isProse(unit) && !FIELD.test(chunk.text.slice(unit.start, unit.end));
  const isSubject = mentions.some(({ role }) => role === "subject");
  const isAbout = mentions.some(({ role }) => role === "subject" || role === "lead" || role === "heading");
  const opening = isAbout
    ? (chunk.units.find(isStatement) ?? chunk.units.find(isProse) ?? chunk.units.at(-1))
    : undefined;

  return chunk.units.map((unit) => {
    const named = mentions.find(({ start, end }) => start < end && start >= unit.start && start < unit.end);
    const leads = named !== undefined && named.start - unit.start <= OPENING;
    const defines = named !== undefined && DEFINES.test(chunk.text.slice(named.end, unit.end));
    const opens = unit === opening;
    const score =
      WORTH.subject * Number(isSubject && isStatement(unit)) +
      WORTH.defines * Number(defines) +
      WORTH.opens * Number(opens && isProse(unit)) +
      WORTH.named * Number(named !== undefined) +
      WORTH.prose * Number(isProse(unit)) +
      WORTH.leads * Number(leads);
    return { chunk, unit, defines, opens: opens && isProse(unit), score };
  });
}
