import { Parser } from "htmlparser2";
import { LIMITS, overLimit } from "../limits.ts";
import { withoutMarks } from "./marks.ts";

export type Attributes = Record<string, string | undefined>;
export type XmlNode = XmlElement | string;

export interface XmlElement {
  name: string;
  attributes: Attributes;
  children: XmlNode[];
}

/** Runs when an element closes, so after the rules of its content. What it returns takes the element's place. */
export type Rule = (element: XmlElement, ancestors: readonly XmlElement[]) => XmlNode[] | undefined;
export type Rules = Record<string, Rule>;

export const drop: Rule = () => [];
export const unwrap: Rule = ({ children }) => children;

/** A file may choose its own prefixes. These are the usual ones, by the end of a Strict or Transitional namespace. */
const USUAL_PREFIXES: [RegExp, string][] = [
  [/\/wordprocessingml(\/2006)?\/main$/, "w"],
  [/\/presentationml(\/2006)?\/main$/, "p"],
  [/\/drawingml(\/2006)?\/main$/, "a"],
  [/\/drawingml(\/2006)?\/chart$/, "c"],
  [/\/officeDocument(\/2006)?\/relationships$/, "r"],
  [/\/officeDocument(\/2006)?\/math$/, "m"],
  [/\/markup-compatibility\/2006$/, "mc"],
];

type Renamings = ReadonlyMap<string, string>;

/** Entities that a file declares are never expanded. */
export function parseXml(xml: string, rules: Rules = {}): XmlElement {
  const top = element("");
  const open = [top];
  const scopes: Renamings[] = [];
  const namespaces: Attributes = {};
  const ruleByName = new Map(Object.entries(rules));

  function onopentag(name: string, attributes: Attributes): void {
    if (open.length > LIMITS.xmlDepth) throw overLimit("the nesting of its XML is", `${LIMITS.xmlDepth} levels`);
    let scope = scopes.at(-1) ?? new Map<string, string>();
    for (const key in attributes) {
      if (!key.startsWith("xmlns")) continue;
      const prefix = key.slice("xmlns:".length);
      const usual = USUAL_PREFIXES.find(([namespace]) => namespace.test(attributes[key] ?? ""))?.[1] ?? prefix;
      if (usual) namespaces[`xmlns:${usual}`] ??= attributes[key];
      if (usual !== (scope.get(prefix) ?? prefix)) scope = new Map(scope).set(prefix, usual);
    }
    scopes.push(scope);
    open.push(scope.size > 0 ? renamed(name, attributes, scope) : element(name, attributes));
  }

  function onclosetag(): void {
    scopes.pop();
    const closed = open.pop() ?? top;
    for (const node of ruleByName.get(closed.name)?.(closed, open) ?? [closed]) open.at(-1)?.children.push(node);
  }

  const ontext = (text: string) => open.at(-1)?.children.push(withoutMarks(text));
  new Parser({ onopentag, onclosetag, ontext }, { xmlMode: true }).end(xml);
  const [root = top] = elementsOf(top);
  // A rule may have taken away the element that declared a namespace.
  return element(root.name, { ...root.attributes, ...namespaces }, root.children);
}

function renamed(name: string, attributes: Attributes, scope: Renamings): XmlElement {
  const rename = (name: string) => {
    const usual = scope.get(name.slice(0, Math.max(0, name.indexOf(":"))));
    return usual ? `${usual}:${localName(name)}` : name;
  };
  const entries = Object.entries(attributes).map(([key, value]) => [key.includes(":") ? rename(key) : key, value]);
  return element(rename(name), Object.fromEntries(entries));
}

export function renderXml(node: XmlNode): string {
  if (typeof node === "string") return escaped(node);
  let tag = `<${node.name}`;
  for (const key in node.attributes) tag += ` ${key}="${escaped(node.attributes[key] ?? "")}"`;
  return node.children.length > 0 ? `${tag}>${node.children.map(renderXml).join("")}</${node.name}>` : `${tag}/>`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

export function element(name: string, attributes: Attributes = {}, children: XmlNode[] = []): XmlElement {
  return { name, attributes, children };
}

/** Elements that each hold the next, and the last of which holds the content. */
export function nested(names: string[], content: XmlNode[]): XmlNode[] {
  return names.reduceRight((inner, name) => [element(name, {}, inner)], content);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export function elementsOf(parent: XmlElement | undefined): XmlElement[] {
  return parent?.children.filter((node) => typeof node !== "string") ?? [];
}

/** Follows a path of names downwards. */
export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  let found = parent;
  for (const name of path)
    found = found?.children.find((node): node is XmlElement => typeof node !== "string" && node.name === name);
  return found;
}

/** At any depth, in the order of the file. A name without a prefix matches any prefix. */
export function findAll(parent: XmlElement | undefined, name: string, found: XmlElement[] = []): XmlElement[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") continue;
    if (node.name === name || localName(node.name) === name) found.push(node);
    findAll(node, name, found);
  }
  return found;
}

export function textOf(node: XmlNode | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(textOf).join("") ?? "");
}
