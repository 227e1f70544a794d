import { ENTITY_TYPES, type EntityType, MENTION_ROLES, type Mention, type MentionRole } from "../mention.ts";

/** One way in which a name is written. */
export type Spelling = Pick<Mention, "key" | "label" | "type">;

/** Tells apart the spellings of one key: 22 bits of the label's FNV-1a hash, and the type. */
export function spellingCode({ label, type }: Spelling): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < label.length; at++) hash = Math.imul(hash ^ label.charCodeAt(at), 0x01000193);
  return ((hash >>> 10) << 5) | ENTITY_TYPES.indexOf(type);
}

/** What the index keeps of a mention. It fits in 30 bits, which V8 stores without boxing. */
export const pack = (mention: Mention): number => (spellingCode(mention) << 3) | MENTION_ROLES.indexOf(mention.role);

export const spellingIn = (packed: number): number => packed >> 3;
export const labelIn = (packed: number): number => spellingIn(packed) >> 5;
export const typeIn = (packed: number): EntityType => ENTITY_TYPES[spellingIn(packed) & 31] ?? "Other";
export const roleIn = (packed: number): MentionRole => MENTION_ROLES[packed & 7] ?? "name";
