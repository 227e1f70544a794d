import type { Asides } from "../asides.ts";
import { MARKS } from "../marks.ts";
import type { Styles } from "../styles.ts";
import {
  child,
  drop,
  element,
  elementsOf,
  findAll,
  type Rule,
  type Rules,
  textOf,
  unwrap,
  type XmlElement,
  type XmlNode,
} from "../xml.ts";

/** "super 58%" or "33% 58%", but not "0% 100%" or "-33% 58%". */
const RAISED = /^(super|[1-9])/;

/** Collects the styles and the comments as it meets them. */
export function textRules(styles: Styles, comments: Asides["comments"]): Rules {
  const inherited = (family: string, holder: XmlElement, read: (style: XmlElement) => string | undefined) =>
    styles.inherited(`${family} ${holder.attributes["text:style-name"]}`, read);
  const formatOf = (family: string, holder: XmlElement, name: string) =>
    inherited(family, holder, (style) => child(style, "style:text-properties")?.attributes[name]);
  const isHidden = (family: string, holder: XmlElement) =>
    formatOf(family, holder, "text:display") === "none" ||
    child(holder, "text:hidden-paragraph")?.attributes["text:is-hidden"] === "true";
  const pageCounter: Rule = (field, ancestors) =>
    ancestors.some(({ name }) => name === "draw:page") ? [] : [textOf(field) + MARKS.page];

  return {
    "style:style": (style) => {
      const { "style:family": family, "style:name": name, "style:parent-style-name": parent } = style.attributes;
      return styles.add(`${family} ${name}`, `${family} ${parent}`, style);
    },
    "text:table-of-content": drop,
    "text:alphabetical-index": drop,
    "text:illustration-index": drop,
    "text:number": drop,
    "text:ruby-text": drop,
    "text:numbered-paragraph": unwrap,
    "text:page-number": pageCounter,
    "text:page-count": pageCounter,
    "text:hidden-text": ({ attributes }) => (attributes["text:is-hidden"] === "true" ? [] : undefined),
    "text:section": ({ attributes }) => (attributes["text:display"] === "none" ? [] : undefined),
    "office:annotation": (comment, ancestors) => {
      if (ancestors.some(({ name }) => name === "text:deletion")) return [];
      comments.push({ author: textOf(child(comment, "dc:creator")), text: linesOf(comment).join(" ") });
      return [];
    },
    "field:fieldmark": ({ attributes, children }) => {
      if (!attributes["field:type"]?.endsWith("FORMCHECKBOX")) return undefined;
      const isTick = (node: XmlNode) =>
        typeof node !== "string" &&
        node.attributes["field:name"] === "Checkbox_Checked" &&
        node.attributes["field:value"] === "true";
      return [children.some(isTick) ? "☒" : "☐"];
    },
    "text:span": (span) => {
      if (isHidden("text", span)) return [];
      if (RAISED.test(formatOf("text", span, "style:text-position") ?? "")) span.children.unshift(MARKS.superscript);
      return undefined;
    },
    "text:p": (paragraph) => {
      if (isHidden("paragraph", paragraph)) return [];
      const level = inherited("paragraph", paragraph, ({ attributes }) =>
        attributes["style:name"] === "Title" ? "1" : attributes["style:default-outline-level"],
      );
      const heading = { ...paragraph.attributes, "text:outline-level": level, "text:is-list-header": "true" };
      return level ? [element("text:h", heading, paragraph.children)] : undefined;
    },
    "text:h": (heading, ancestors) => {
      // In a list it has the list's number, and not the outline's.
      if (ancestors.at(-1)?.name === "text:list-item") heading.attributes["text:is-list-header"] = "true";
      return isHidden("paragraph", heading) ? [] : undefined;
    },
    "table:table": (table) => {
      const rows = findAll(child(table, "table:table-header-rows"), "table:table-row");
      if (table.attributes["table:use-first-row-styles"] === "true")
        rows.push(child(table, "table:table-row") ?? element(""));
      for (const row of rows) child(row, "table:table-cell")?.children.push(element("text:p", {}, [MARKS.headerRow]));
      return undefined;
    },
  };
}

/** The text of a header, a footer or a comment, in lines. */
export function linesOf(holder: XmlElement): string[] {
  const textIn = (node: XmlNode): string => {
    if (typeof node === "string") return node;
    if (/^(text:(s|tab|line-break)|svg:\w+|office:binary-data)$/.test(node.name)) return " ";
    return node.children.map(textIn).join("");
  };
  return elementsOf(holder).flatMap((node) => (/^text:[ph]$/.test(node.name) ? [textIn(node)] : linesOf(node)));
}
