import type { Document } from "../../text/document.ts";
import { isPlaceholderTitle } from "../placeholder-title.ts";
import { isoDateOf } from "../written-date.ts";
import { findAll, textOf, type XmlElement } from "./xml.ts";

const OPENING_LENGTH = 2000;

/** By its name without a prefix. */
export function propertyOf(properties: XmlElement | undefined, name: string): string {
  return textOf(findAll(properties, name)[0]).replace(/\s+/g, " ").trim();
}

/** Office calls the last change `modified`, and OpenDocument `date`. */
export function modifiedDateOf(properties: XmlElement | undefined): string | undefined {
  return isoDateOf(propertyOf(properties, "modified") || propertyOf(properties, "date"));
}

/**
 * Few people ever see the title in a file's properties, so it often is that of a template or of the file that was
 * copied. It counts only if the file's name or opening has most of its words.
 */
export function sensibleTitleOf(
  properties: XmlElement | undefined,
  { text }: Document,
  name: string,
): string | undefined {
  const title = propertyOf(properties, "title");
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const seen = new Set(wordsOf(`${name} ${text.slice(0, OPENING_LENGTH)}`));
  const words = wordsOf(title);
  const unseen = words.filter((word) => !seen.has(word));
  const isStale = unseen.length >= words.length / 3 || unseen.some((word) => /\d/.test(word));
  return isStale || isPlaceholderTitle(title) ? undefined : title;
}
