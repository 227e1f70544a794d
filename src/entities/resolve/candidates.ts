import type { EntityType } from "../mention.ts";
import { wordsOf } from "./abbreviations.ts";
import { compare } from "./group-keys.ts";
import type { Spelling } from "./postings.ts";

export type Pair = [short: Spelling, full: Spelling];

interface Compared {
  spelling: Spelling;
  core: string[];
}

const MAX_LENGTH = 64;
const MAX_WORDS = 5;
const BLOCK_LETTERS = 5;
const SOFTWARE = new Set<EntityType>(["Service", "Library", "Tool"]);
/** Their names are coined, so a near miss is seldom another thing. Among people and places it usually is. */
const COINED = new Set<EntityType>([...SOFTWARE, "Team", "Organization"]);
const COMPARED = new Set<EntityType>([...COINED, "Person", "Other"]);
/** Words that one spelling of a name has and the next leaves out. */
const FILLERS = new Set("the of and inc ltd llc plc gmbh co corp corporation company service team js".split(" "));

/** What a model is shown of a spelling. */
export const textOf = ({ label }: Spelling): string => wordsOf(label).join(" ");

/**
 * The pairs that are spelled alike enough to be worth embedding. Whether two spellings are a pair depends on those two
 * alone, so no third name, hidden or since deleted, changes it.
 */
export function candidatePairs(spellings: Iterable<Spelling>): Pair[] {
  const blocks = new Map<string, Compared[]>();
  for (const spelling of spellings) {
    const core = coreOf(spelling);
    if (!core) continue;
    const starts = core.map((word) => word.slice(0, BLOCK_LETTERS));
    // Numbers keep their order and every digit: identifiers that differ are never compared.
    const block = `${starts} ${spelling.label.match(/\d+/g)}`;
    blocks.getOrInsert(block, []).push({ spelling, core });
  }
  return [...blocks.values()].flatMap((block) =>
    block
      .sort(({ spelling: a }, { spelling: b }) => a.key.length - b.key.length || compare(a.key, b.key))
      .flatMap((short, at) =>
        block
          .slice(at + 1)
          .filter((full) => areSpelledAlike(short, full) && areComparable(short.spelling, full.spelling))
          .map((full): Pair => [short.spelling, full.spelling]),
      ),
  );
}

/**
 * Whether a high cosine is enough. The default embedder gives over 0.92 to "Miami University" and "University of
 * Miami", and to "George W. Bush" and "George H. W. Bush", so the same words must stand in the same order.
 */
export function mayMergeUnasked([short, full]: Pair): boolean {
  return isCoined(short, full) && areAlike(wordsOf(short.label), wordsOf(full.label));
}

/** The words that tell a name from others, sorted. Undefined for a name that is not compared. */
function coreOf({ key, label, type }: Spelling): string[] | undefined {
  if (!COMPARED.has(type) || label.length > MAX_LENGTH || /[^a-z\d.]/.test(key)) return undefined;
  const words = wordsOf(label);
  // One untyped word says too little: "Roman" and "Romans", "William" and "Williams".
  if (words.length > MAX_WORDS || (words.length < 2 && !COINED.has(type))) return undefined;
  if (words.join("") !== key.replaceAll(".", "") && words[0] !== "the") return undefined;
  const core = words.filter((word, at) => (type === "Person" ? !isMiddleInitial(word, at, words) : !FILLERS.has(word)));
  return core.length > 0 ? core.map((word) => word.replace(/(?<=[a-z]{3})s$/, "")).sort() : undefined;
}

const isMiddleInitial = (word: string, at: number, words: string[]) =>
  word.length === 1 && at > 0 && at < words.length - 1;

const isCoined = (...spellings: Spelling[]) => spellings.some(({ type }) => COINED.has(type));

/** Only a coined name may have a word cut short. Elsewhere that gives "Sri Lanka" and "Sri Lankan". */
function areSpelledAlike(short: Compared, full: Compared): boolean {
  return isCoined(short.spelling, full.spelling) ? areAlike(short.core, full.core) : `${short.core}` === `${full.core}`;
}

function areAlike(words: string[], others: string[]): boolean {
  const isAlike = (word: string, other = "") => word.startsWith(other) || other.startsWith(word);
  return words.length === others.length && words.every((word, at) => isAlike(word, others[at]));
}

function areComparable(short: Spelling, full: Spelling): boolean {
  if (short.key === full.key) return false;
  // "John A. Smith" may be "John Smith", but is not "John B. Smith".
  if (short.type === "Person" && full.type === "Person") return !wordsOf(short.label).some(isMiddleInitial);
  const types = [short.type, full.type];
  return short.type === full.type || types.includes("Other") || types.every((type) => SOFTWARE.has(type));
}
