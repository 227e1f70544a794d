import { decodeMentions } from "../../entities/mention.ts";
import type { Entity } from "../../entities/resolve/entity-view.ts";
import type { StoredChunk } from "../../sources/read-sources.ts";
import type { Range } from "../../text/document.ts";
import { termsOf, wordsOf } from "../../text/terms.ts";
import { quoteOf } from "../place.ts";
import type { Hop } from "../trace-shapes.ts";
import type { Chances } from "./chances.ts";
import type { Name } from "./names.ts";
import type { Question } from "./question.ts";
import type { Chain, Step } from "./step.ts";

/** A step of a chain, and the steps before it. */
export interface Arrival {
  step: Step;
  before: Step[];
}

/** The best chain's steps, and then how each other slot is best reached. A slot that opens its chain has none. */
export function arrivalsAt(slots: number[], chains: Chain[], best: Chain | undefined): Arrival[] {
  const arrivalIn = (chain: Chain | undefined, slot: number): Arrival[] => {
    const at = chain?.steps.findIndex(({ target }) => target.slot === slot) ?? -1;
    const step = chain?.steps[at];
    return step ? [{ step, before: chain.steps.slice(0, at) }] : [];
  };
  const onPath = best?.steps.map(({ target }) => target.slot) ?? [];
  const others = slots
    .filter((slot) => !onPath.includes(slot))
    .flatMap((slot) =>
      arrivalIn(
        chains.find(({ steps }) => steps.some(({ target }) => target.slot === slot)),
        slot,
      ),
    )
    .filter(({ step }) => step.link && slots.includes(step.link.from.slot));
  return [...onPath.flatMap((slot) => arrivalIn(best, slot)), ...others];
}

/** Undefined if the database refused either passage. */
export function hopOf({ ranking, words }: Question, chances: Chances, { step, before }: Arrival): Hop | undefined {
  const { target, link } = step;
  const origin = link?.from ?? before.find((other) => other.target.sourceId === target.sourceId)?.target;
  const [from, to] = [origin && ranking.chunks.get(origin.slot), ranking.chunks.get(target.slot)];
  if (!to || (origin && !from)) return undefined;
  const holdsBoth = ({ steps }: Chain) =>
    [target, origin ?? target].every((one) => steps.some((other) => other.target === one));
  const ends = link && from ? [sentenceAt(from, link.exit), sentenceNaming(to, link.exit.name)] : [];
  const fresh = words
    .filter((_, at) => target.contributions[at] && before.every((other) => !other.target.contributions[at]))
    .map(({ word }) => word);
  return {
    fromId: from ? String(from.id) : null,
    toId: String(to.id),
    entityId: link?.exit.name.entity.id ?? null,
    confidence: Math.round(1000 * chances.of(holdsBoth)) / 1000,
    covers: fresh.filter((word) => !fresh.some((whole) => whole !== word && wordsOf(whole).includes(word))),
    evidence: ends.flatMap((quotation) => quotation ?? []),
  };
}

const holds = (unit: Range, { start, end }: Range) => end > start && unit.start < end && start < unit.end;

/** Undefined for a name that stands outside the text, as a title does. */
function sentenceAt(chunk: StoredChunk, name: Range) {
  const sentence = chunk.units.find((unit) => holds(unit, name));
  return sentence && quoteOf(chunk, sentence);
}

function sentenceNaming(chunk: StoredChunk, { entity, terms }: Name) {
  const mentions = decodeMentions(chunk.mentions).filter(({ key }) => entity.keys.includes(key));
  const sentences = chunk.units.filter(({ kind }) => kind !== "heading");
  const sentence =
    sentences.find((unit) => mentions.some((mention) => holds(unit, mention))) ??
    sentences.find(({ start, end }) => {
      const held = termsOf(chunk.text.slice(start, end), chunk.language);
      return terms.length > 0 && terms.every((term) => held.includes(term));
    });
  return sentence && quoteOf(chunk, sentence);
}

/** What joins the results, and what the question names. Each keeps only the shown slots, which alone may label it. */
export function entitiesOnPath({ asked }: Question, arrivals: Arrival[], shown: number[]) {
  // A word that is seldom written as a name, such as "film", is not what the question is about.
  const named = asked.filter(({ isInner, properness }) => !isInner && properness >= 0.5).map(({ entity }) => entity);
  const joining = arrivals.flatMap(({ step }) => step.link?.exit.name.entity ?? []);
  return [...new Set([...joining, ...named])].flatMap((entity): (Entity & { inQuestion: boolean })[] => {
    const slots = new Map([...entity.slots].filter(([slot]) => shown.includes(slot)));
    const inQuestion = named.includes(entity);
    if (slots.size > 0) return [{ ...entity, slots, inQuestion }];
    return joining.includes(entity) ? [{ ...entity, inQuestion }] : [];
  });
}
