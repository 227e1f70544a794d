/** A half-open range of UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

export const BLOCK_KINDS = ["heading", "paragraph", "item", "header", "row", "code"] as const;
export type BlockKind = (typeof BLOCK_KINDS)[number];

/** A heading, paragraph, list item, table row or listing. The range leaves out a leading `#`, `-` or `1.`. */
export interface Block extends Range {
  kind: BlockKind;
  /** A heading's level or an item's depth, from 1. */
  level?: number;
  /** An item's bullet or number. */
  marker?: string;
}

export interface Link extends Range {
  href: string;
}

/** What every format is read into: readable text, and where its parts lie. */
export interface Document {
  title: string;
  text: string;
  blocks: Block[];
  links: Link[];
}

/** The smallest thing that is quoted: a sentence, a heading, a table row or a line of code. */
export interface Unit extends Range {
  kind: BlockKind;
  /** Units of one block share this number. */
  block: number;
}
