import type { Range } from "../text/document.ts";

/** Stored by position, so a new one goes last. */
export const ENTITY_TYPES = [
  "Other",
  "Person",
  "Service",
  "Library",
  "PR",
  "Ticket",
  "Team",
  "Tool",
  "Organization",
  "Place",
  "Document",
  "Channel",
  "Code",
] as const;
export type EntityType = (typeof ENTITY_TYPES)[number];

/**
 * How a chunk stands to a name, closest first. `subject` is what its source is about by title or id, `lead` is the name
 * that its source opens with, and `link` is the target of a hyperlink. Stored by position.
 */
export const MENTION_ROLES = ["subject", "lead", "heading", "author", "link", "name"] as const;
export type MentionRole = (typeof MENTION_ROLES)[number];

/** Whether a chunk in this role is from a source about the name. */
export function isAbout(role: MentionRole | undefined): boolean {
  return role === "subject" || role === "lead";
}

/** A name found in a chunk, from its source alone. The range is in the chunk's text, and empty if the name is not. */
export interface Mention extends Range {
  label: string;
  /** Equal for spellings that are surely one name. */
  key: string;
  type: EntityType;
  role: MentionRole;
  /** That this is a name, from 0 to 1. */
  confidence: number;
  /** Keys that the source itself gives for the same thing, as in "Ana Ruiz (@ana)". */
  aliases?: string[];
}

type Row = [number, number, string, string, number, number, number, string[]?];

export function encodeMentions(mentions: Mention[]): string {
  return JSON.stringify(
    mentions.map(({ start, end, label, key, type, role, confidence, aliases }): Row => {
      const row: Row = [start, end, label, key, ENTITY_TYPES.indexOf(type), MENTION_ROLES.indexOf(role), confidence];
      if (aliases?.length) row[7] = aliases;
      return row;
    }),
  );
}

export function decodeMentions(stored: string): Mention[] {
  return (JSON.parse(stored) as Row[]).map(([start, end, label, key, type, role, confidence, aliases]) => ({
    start,
    end,
    label,
    key,
    type: ENTITY_TYPES[type] ?? "Other",
    role: MENTION_ROLES[role] ?? "name",
    confidence,
    aliases,
  }));
}
