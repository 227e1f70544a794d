import { type Entry, readTomlEntries, readYamlEntries } from "./front-matter-syntax.ts";
import { isoDateOf } from "./written-date.ts";

const YAML_BLOCK = /^\s*?---[ \t]*\n([\s\S]{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const TOML_BLOCK = /^\s*?\+\+\+[ \t]*\n([\s\S]{0,20000}?)\n\+\+\+[ \t]*(?:\n|$)/;

/** Fields that steer a site generator, and say nothing to a reader. */
const SITE_FIELD =
  /^(title|layout|permalink|slug|cover|image|icon|style|template|weight|order|toc|hide|draft|aliases)$/;
const SITE_WORD = /\b(redirect from|redirects|(sub|side|top)?nav(bar|igation)?|sidebar|eleventy)\b/;
/** These are settings only when they have fields of their own: "menu: soup" is content. */
const SITE_GROUP = /^(menus?|header|hero|seo|og|twitter|sitemap|search|build|cascade|pagination|step indicator)$/;
const LINK_FIELD = /^(text|title|label|url|href|link|icon|weight|children)$/;

interface Field {
  name: string;
  text: string;
}

interface FrontMatter {
  title: string | undefined;
  /** In ISO form. */
  date: string | undefined;
  /** What a reader would want to find. */
  fields: Field[];
  body: string;
}

export function splitFrontMatter(source: string): FrontMatter {
  const [yaml, toml] = [YAML_BLOCK.exec(source), TOML_BLOCK.exec(source)];
  const block = yaml ?? toml;
  const entries = block && (yaml ? readYamlEntries : readTomlEntries)(block[1] ?? "");
  if (!block || !entries) return { title: undefined, date: undefined, fields: [], body: source };
  const stated = (key: string) => textOf(entries.findLast(([name]) => name.toLowerCase() === key)?.[1]);
  return {
    title: stated("title"),
    date: isoDateOf(stated("updated")) ?? isoDateOf(stated("date")),
    fields: entries.filter((entry) => !isSiteSetting(entry)).flatMap(flatten),
    body: source.slice(block[0].length),
  };
}

function isSiteSetting([name, value]: Entry): boolean {
  return SITE_FIELD.test(wordsOf(name)) || (isGroup(value) && SITE_GROUP.test(wordsOf(name)));
}

/** `owner: {name: Ana}` becomes "owner name: Ana". */
function flatten([name, value]: Entry): Field[] {
  if (SITE_WORD.test(wordsOf(name))) return [];
  const text = textOf(value);
  const groups = Array.isArray(value) ? value.filter(isGroup).filter((item) => !isLink(item)) : [value].filter(isGroup);
  const nested = groups.flatMap(Object.entries).flatMap(([key, inner]: Entry) => flatten([`${name} ${key}`, inner]));
  return text ? [{ name, text }, ...nested] : nested;
}

function isGroup(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isLink(item: object): boolean {
  return Object.keys(item).every((key) => LINK_FIELD.test(key)) && ["url", "href", "link"].some((key) => key in item);
}

function textOf(value: unknown): string {
  return [value]
    .flat()
    .filter((part) => typeof part === "string")
    .join(", ")
    .replace(/\s+/g, " ")
    .trim();
}

function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|[-_.]+/g, " ")
    .trim()
    .toLowerCase();
}
