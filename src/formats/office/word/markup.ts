import { child, element, type XmlElement, type XmlNode } from "../xml.ts";

export function settingOf(parent: XmlElement | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes["w:val"];
}

/** A switch without a value is on. Undefined when it is not stated. */
export function switchOf(parent: XmlElement | undefined, ...path: string[]): boolean | undefined {
  const found = child(parent, ...path);
  return found && !/^(0|false|off)$/.test(found.attributes["w:val"] ?? "");
}

export function wordText(text: string): XmlElement {
  return element("w:t", {}, [text]);
}

export function run(text: string): XmlElement {
  return element("w:r", {}, [wordText(text)]);
}

/** The text of a header, a footer or a comment, in lines. */
export function linesOf(node: XmlElement | undefined): string[] {
  const textIn = (inner: XmlNode, parent: string): string => {
    if (typeof inner === "string") return parent === "w:t" ? inner : "";
    // Word shows nothing of a cell that is merged into the one above it.
    const merge = child(inner, "w:tcPr", "w:vMerge");
    if (merge && settingOf(merge) !== "restart") return "";
    const text = inner.children.map((next) => textIn(next, inner.name)).join("");
    return inner.name === "w:p" ? `\n${text}\n` : /^w:(p?tab|br|cr)$/.test(inner.name) ? " " : text;
  };
  return node ? textIn(node, "").split("\n") : [];
}
