import { z } from "zod";
import type { Database } from "../../store/store.ts";
import { isLocation } from "../extract/link-targets.ts";
import { EntityView } from "./entity-view.ts";
import type { Group } from "./group-keys.ts";
import { NameIndex } from "./name-index.ts";
import { scanMentions } from "./stored-mentions.ts";
import { decodePair, loadRulings, verdictsOf } from "./verdicts.ts";

export const mergeCounts = z.object({
  spelling: z.int().describe("By case and separators, by a source's own aliases, and by abbreviation"),
  embedding: z.int(),
  model: z.int(),
  admin: z.int(),
  forReview: z.int().describe("Pairs that await a decision"),
});
export type MergeCounts = z.infer<typeof mergeCounts>;

/** A graph's names, as one reader sees them. */
export interface SeenNames {
  graph: string;
  names: NameIndex;
  view: EntityView;
}

/** How many spellings each tier has joined to another, in the whole graph. */
export async function countMerges(db: Database, seen: SeenNames): Promise<MergeCounts> {
  const { names, view } = seen;
  const counts = { spelling: 0, embedding: 0, model: 0, admin: 0, forReview: (await openPairs(db, seen)).length };
  const groups = new Set<Group>();
  for (const key of names.keys()) {
    if (isLocation(key)) continue;
    counts.spelling += Math.max(0, view.countLabels(key) - 1);
    groups.add(view.groupOf(key));
  }
  for (const { joins } of groups) {
    for (const { tier, short } of joins) {
      if (tier !== "alias" && tier !== "abbreviation") counts[tier]++;
      else if (!isLocation(short)) counts.spelling++;
    }
  }
  return counts;
}

/** For the operator, without the cost of loading terms and vectors. */
export async function countAllMerges(db: Database, graph: string): Promise<MergeCounts> {
  const names = new NameIndex();
  let slots = 0;
  await scanMentions(db, graph, (mentions) => names.add(slots++, mentions));
  names.rulings = await loadRulings(db, graph);
  return countMerges(db, { graph, names, view: new EntityView(names, new Uint8Array(slots).fill(1)) });
}

/** The like names that nothing has joined or parted: one pair for any two entities, the most similar first. */
export async function openPairs(db: Database, { graph, names: { rulings }, view }: SeenNames) {
  const undecided = (await verdictsOf(db, graph, "open")).flatMap(({ pair, similarity }) => {
    const spellings = decodePair(pair);
    const [{ key: short }, { key: full }] = spellings;
    if (!spellings.every((spelling) => view.hasSpelling(spelling) && !rulings.isSplit(spelling.key))) return [];
    const [one, other] = [view.groupOf(short), view.groupOf(full)];
    if (one === other || one.keys.some((key) => other.keys.some((rival) => rulings.areApart(key, rival)))) return [];
    return [{ spellings, similarity, between: [one.keys[0], other.keys[0]].sort().join(" ") }];
  });
  return [...Map.groupBy(undecided, ({ between }) => between).values()].flatMap((pairs) => pairs.slice(0, 1));
}
