import { byContent } from "../top.ts";
import { exitsOf } from "./exits.ts";
import type { Progress } from "./progress.ts";
import { NEAR_BONUS } from "./question.ts";
import type { Link, Target } from "./step.ts";
import type { Targets } from "./targets.ts";

/** Of the passages that share a name: how many are tried that are about it, and how many others. */
export const PER_NAME = { about: 4, others: 7 };

/** The slots that would add most of the question to the chain. */
export function mostUseful({ question, best }: Progress, slots: readonly number[], limit: number): readonly number[] {
  if (slots.length <= limit) return slots;
  const { bm25, index } = question.ranking;
  const kept: { slot: number; gain: number }[] = [];
  for (const slot of slots) {
    const whole = bm25[slot] ?? 0;
    if (kept.length === limit && 1.05 * whole + NEAR_BONUS < (kept.at(-1)?.gain ?? 0)) continue;
    let gain = whole / 20 + (question.near.get(slot) ?? 0);
    for (let at = 0; whole > 0 && at < best.length; at++)
      gain += Math.max(0, (question.contributions[at]?.[slot] ?? 0) - (best[at] ?? 0));
    let place = kept.length;
    for (let above = kept[place - 1]; above; above = kept[--place - 1]) {
      if (above.gain > gain || (above.gain === gain && byContent(index.chunks[above.slot], index.chunks[slot]) < 0))
        break;
    }
    if (place < limit) kept.splice(place, 0, { slot, gain });
    if (kept.length > limit) kept.pop();
  }
  return kept.map(({ slot }) => slot);
}

/** The links out of a passage that has been read, chosen for the chain that first reached it. */
export function linksFrom(from: Target, progress: Progress, targets: Targets, hubs: Set<string>): Link[] {
  const { question } = progress;
  const { names, ranking } = question;
  const chunk = ranking.chunks.get(from.slot);
  // A source's slots follow one another.
  const own = ranking.index.slotsOf(from.sourceId);
  const [first = 0, last = 0] = [own[0], own.at(-1)];
  const elsewhere = (slots: number[]) => slots.filter((slot) => slot < first || slot > last);
  return (chunk ? exitsOf(question, from.slot, chunk) : []).flatMap((exit) => {
    const { entity, slots, terms, isHub, about } = exit.name;
    if (isHub) hubs.add(entity.id);
    const others = isHub || exit.role === "phrase" ? [] : mostUseful(progress, elsewhere(slots), PER_NAME.others);
    return [...new Set([...mostUseful(progress, elsewhere(about), PER_NAME.about), ...others])].map((slot) => {
      const subjects = names.subjectsOf(slot).filter((subject) => subject.some((term) => terms.includes(term)));
      const inSubject = Math.max(0, ...subjects.map((subject) => names.shareHeld(terms, subject)));
      const ofSubject = Math.max(0, ...subjects.map((subject) => names.shareHeld(subject, terms)));
      return { from, to: targets.at(slot), exit, role: entity.slots.get(slot), inSubject, ofSubject };
    });
  });
}
