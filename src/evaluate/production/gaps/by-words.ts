/** High, because "the pet policy" and "the travel policy" share half their words. */
const LEAST_OVERLAP = 0.7;
/** Keeps the work for one question constant, however common its words are. */
const MOST_GROUPS_OF_A_TERM = 50;

/** Joins each item to the group whose first item has nearly the same terms. Keeps their order. */
export function groupByWords<Item extends { terms: string[] }>(items: Item[]): Item[][] {
  type Group = { size: number; items: Item[] };
  const groups: Group[] = [];
  const withTerm = new Map<string, Group[]>();
  for (const item of items) {
    const terms = new Set(item.terms);
    const shared = new Map<Group, number>();
    for (const term of terms)
      for (const group of withTerm.get(term) ?? []) shared.set(group, (shared.get(group) ?? 0) + 1);

    let [best, bestOverlap]: [Group | undefined, number] = [undefined, LEAST_OVERLAP];
    for (const [group, count] of shared) {
      const overlap = count / Math.sqrt(group.size * terms.size);
      if (overlap > bestOverlap) [best, bestOverlap] = [group, overlap];
    }
    if (best) {
      best.items.push(item);
      continue;
    }
    const group = { size: terms.size, items: [item] };
    groups.push(group);
    for (const term of terms) withTerm.set(term, [...(withTerm.get(term) ?? []), group].slice(-MOST_GROUPS_OF_A_TERM));
  }
  return groups.map(({ items }) => items);
}
