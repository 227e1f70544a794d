import type { Attributes } from "./html-style.ts";
import { isHidden } from "./html-style.ts";
import { parseHtml } from "./parse-html.ts";

const COUNTS = ["prose", "linked", "headings", "titles", "buttons"] as const;
const NEVER_FURNITURE = /^(?:t[rdh]|thead|tbody|tfoot|li|d[dt]|pre|code|b|i|em|strong|font|img|br|h[1-6])$/;
const TEXTLESS = /^(?:script|style|template|noscript|svg|select|title)$/;
/** The text of these belongs to the document, as do their own headers and footers. */
const CONTENT = /^(?:article|blockquote|figure|pre)$/;
const MAIN_ID = /^(?:main-?content|mw-content-text)$/i;
const OPENING_LENGTH = 40;

/**
 * An element, and what it holds: characters outside links (`prose`) and inside them, headings, `<h1>` that are more
 * than a link (`titles`), and buttons.
 */
export interface PagePart extends Record<(typeof COUNTS)[number], number> {
  /** Counts the page's elements in the order that they open. */
  ordinal: number;
  tag: string;
  attributes: Attributes;
  /** Its id and classes, in lower case with hyphens between words. */
  names: string;
  /** How a link's text starts. */
  opening: string;
  isTop: boolean;
  isMain: boolean;
  holdsMain: boolean;
  isInContent: boolean;
}

interface OpenPart extends PagePart {
  link: PagePart | undefined;
  isUnseen: boolean;
}

/** Measures the elements of a page that hold text. */
export function partsOf(html: string): PagePart[] {
  const parts: PagePart[] = [];
  const open: OpenPart[] = [];
  let ordinal = 0;
  parseHtml(html, {
    onopentag(tag, attributes) {
      const parent = open.at(-1);
      const isMain = tag === "main" || attributes.role === "main" || MAIN_ID.test(attributes.id ?? "");
      const part: OpenPart = {
        ordinal: ordinal++,
        tag,
        attributes,
        names: namesOf(tag, attributes),
        opening: "",
        prose: 0,
        linked: 0,
        headings: Number(/^h[1-6]$/.test(tag)),
        titles: 0,
        buttons: Number(tag === "button" || attributes.role === "button"),
        isTop: !parent,
        isMain,
        holdsMain: isMain,
        isInContent: parent !== undefined && isContent(tag, parent),
        link: parent?.link,
        isUnseen: parent?.isUnseen || TEXTLESS.test(tag) || (isHidden(attributes) && tag !== "body" && tag !== "html"),
      };
      if (tag === "a" && attributes.href !== undefined) part.link = part;
      open.push(part);
    },
    ontext(text) {
      const part = open.at(-1);
      if (!part || part.isUnseen) return;
      part[part.link ? "linked" : "prose"] += text.trim().length;
      if (part.link && part.link.opening.length < OPENING_LENGTH) part.link.opening += text;
    },
    onclosetag() {
      const [part, parent] = [open.pop(), open.at(-1)];
      if (!part) return;
      if (part.tag === "h1" && part.prose > 0) part.titles = 1;
      if (!parent || mayBeFurniture(part)) parts.push(part);
      if (!parent) return;
      for (const count of COUNTS) parent[count] += part[count];
      parent.holdsMain ||= part.holdsMain;
    },
  });
  return parts;
}

function isContent(tag: string, parent: PagePart): boolean {
  if (parent.tag === "section" && (tag === "header" || tag === "footer")) return true;
  return parent.isInContent || parent.isMain || CONTENT.test(parent.tag);
}

function mayBeFurniture({ tag, names, isUnseen }: OpenPart): boolean {
  // A line alone is no menu, unless it is named as one.
  return !isUnseen && !NEVER_FURNITURE.test(tag) && (names !== "" || (tag !== "p" && tag !== "span"));
}

function namesOf(tag: string, { id = "", class: classes = "" }: Attributes): string {
  // A section's id is made from its heading, which may well be "Footer" or "Breadcrumbs".
  const isSection = (tag === "section" || classes === "section") && id !== "table-of-contents";
  return `${isSection ? "" : id} ${classes}`
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])|_+/g, "-")
    .toLowerCase();
}
