const AUTOMATIC = ["alias", "abbreviation", "embedding", "model"] as const;
/** What can join two keys, in the order in which they are tried. */
export const TIERS = [...AUTOMATIC, "admin"] as const;
export type Tier = (typeof TIERS)[number];

/** A reason to take `short` for another name of `full`. */
export interface Link {
  short: string;
  full: string;
  tier: Tier;
  similarity?: number;
}

export interface Group {
  keys: string[];
  /** One fewer than the keys: the links that joined them. */
  joins: Link[];
}

/** What sets a key apart. Keys with different values for one trait are different things. */
export type Traits = [trait: string, value: string][];

export interface Constraints {
  traitsOf(key: string): Traits;
  /** A link that is ruled out joins nothing, though it still makes its short key ambiguous. */
  rulesOut(link: Link): boolean;
}

/** A join can settle what was ambiguous, so the tiers are tried again. Real names need two or three rounds. */
const MAX_ROUNDS = 6;

/**
 * Groups linked keys, with the same result in whatever order the links come. An admin's links always hold. Otherwise a
 * key joins its fuller forms only when they are all one thing, and links that would together bring two different things
 * into one group are all dropped.
 */
export function groupKeys(keys: string[], links: Link[], constraints: Constraints): Map<string, Group> {
  const groups = new Partition(keys);
  const ordered = links.toSorted(
    (a, b) => compare(a.short, b.short) || compare(a.full, b.full) || (b.similarity ?? 0) - (a.similarity ?? 0),
  );
  const byTier = Map.groupBy(ordered, (link) => link.tier);
  joinAutomatically(groups, byTier, constraints);
  // Afterwards, so that merging two addresses does not make their names clash.
  if (byTier.get("admin")?.filter((link) => groups.join(link)).length) joinAutomatically(groups, byTier, constraints);
  return groups.byKey;
}

function joinAutomatically(groups: Partition, byTier: Map<Tier, Link[]>, constraints: Constraints): void {
  for (let round = 0, hasGrown = true; hasGrown && round < MAX_ROUNDS; round++) {
    hasGrown = false;
    for (const tier of AUTOMATIC) {
      const proposed = [...Map.groupBy(byTier.get(tier) ?? [], (link) => link.short).values()]
        .filter((rivals) => new Set(rivals.map((link) => groups.of(link.full))).size === 1)
        .flat()
        .filter((link) => groups.of(link.short) !== groups.of(link.full) && !constraints.rulesOut(link));
      for (const link of harmless(proposed, groups, constraints)) hasGrown = groups.join(link) || hasGrown;
    }
  }
}

function harmless(proposed: Link[], groups: Partition, { traitsOf }: Constraints): Link[] {
  const headOf = (key: string) => groups.of(key).keys[0] ?? key;
  const trial = new Partition(proposed.flatMap(({ short, full }) => [headOf(short), headOf(full)]));
  for (const link of proposed) trial.join({ ...link, short: headOf(link.short), full: headOf(link.full) });

  const clashes = (heads: string[]) => {
    // A group may have several values for a trait, when an admin has merged them.
    const shared = new Map<string, string[]>();
    return heads.some((head) =>
      [...Map.groupBy(groups.of(head).keys.flatMap(traitsOf), ([trait]) => trait)].some(([trait, held]) => {
        const values = held.map(([, value]) => value);
        const common = shared.get(trait)?.filter((value) => values.includes(value)) ?? values;
        shared.set(trait, common);
        return common.length === 0;
      }),
    );
  };
  const clashing = new Set([...new Set(trial.byKey.values())].filter((group) => clashes(group.keys)));
  return proposed.filter((link) => !clashing.has(trial.of(headOf(link.short))));
}

class Partition {
  readonly byKey: Map<string, Group>;

  constructor(keys: string[]) {
    this.byKey = new Map(keys.map((key) => [key, { keys: [key], joins: [] }]));
  }

  of(key: string): Group {
    return this.byKey.get(key) ?? { keys: [key], joins: [] };
  }

  join(link: Link): boolean {
    const [one, other] = [this.of(link.short), this.of(link.full)];
    if (one === other) return false;
    const [small, large] = one.keys.length < other.keys.length ? [one, other] : [other, one];
    for (const key of small.keys) {
      large.keys.push(key);
      this.byKey.set(key, large);
    }
    for (const join of [...small.joins, link]) large.joins.push(join);
    return true;
  }
}

/** By code unit, so that no locale changes a result. */
export const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
