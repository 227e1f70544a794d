import type markdownIt from "markdown-it";
import { isHtmlTag, isUnreadTag } from "./html.ts";

type Markdown = ReturnType<typeof markdownIt>;
type Token = ReturnType<Markdown["parse"]>[number];

/** Markdown reads these as raw HTML up to their end, across blank lines and fences. */
const RAW_BLOCKS = [
  ...["script", "style", "textarea", "pre"].map((name) => [`<${name}(?=[\\s>]|$)`, `</${name}>`]),
  ["<!--", "-->"],
  ["<\\?", "\\?>"],
  ["<!\\[CDATA\\[", "\\]\\]>"],
  ["<![a-z]", ">"],
].map(([start, end]) => ({ start: new RegExp(`^${start}`, "i"), next: new RegExp(`(?<end>${end})|${start}`, "i") }));

/** A comment or declaration, a whole tag, or a bracket that begins neither. */
const MARKUP =
  /<!--(?:(?!<!--)[\s\S])*?-->|<[!?](?!--)[^<>]*>|<(?<slash>\/?)(?<name>[a-z][\w:.@-]*)(?<attributes>[\s/](?:=\s*"[^"]*"|=\s*'[^']*'|=(?!\s*["'])|[^<>=])*)?>|</gi;
const HIDING_ATTRIBUTE = /\shidden\b|display\s*:\s*none|role\s*=\s*["']?navigation/i;
const VOID = /^(br|hr|img|input|wbr|col|source)$/;
const END_OPTIONAL = /^(p|li|td|th|tr)$/;
/** Left open, these would turn all that follows into one listing, cell, list or heading. */
const ENGULFING = /^(pre|table|ul|ol|h[1-6])$/;

interface Tag {
  token: Token;
  /** The paragraph, heading or cell that it stands in, unless it is part of an HTML block. */
  prose: Token | undefined;
  offset: number;
  name: string;
  attributes: string;
  isEnd: boolean;
  isPaired: boolean;
}

/** In "deploy <service-name>", "List<String>" and "paste the <script> tag", the brackets are text. */
export function readMentionedTagsAsText(markdown: Markdown): void {
  const readParagraph = markdown.block.ruler.getRules("").at(-1);
  markdown.block.ruler.before("html_block", "unclosed_raw_block", (state, line, endLine, silent) => {
    const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    return opensUnclosedBlock(state.src.slice(start)) && (readParagraph?.(state, line, endLine, silent) ?? false);
  });
  markdown.core.ruler.push("mentioned_tags", (state) => escapeMentions(state.tokens));
}

function opensUnclosedBlock(rest: string): boolean {
  const block = RAW_BLOCKS.find(({ start }) => start.test(rest));
  if (!block) return false;
  const next = block.next.exec(rest.slice(1));
  if (!next?.groups?.end) return true;
  const content = rest.slice(0, next.index + 1);
  const fences = content.match(/^[ \t>]*(```|~~~)/gm)?.length ?? 0;
  const backticks = content.slice(content.lastIndexOf("\n") + 1).match(/`+/g)?.length ?? 0;
  const endsInCode = fences % 2 === 1 || (backticks % 2 === 1 && /^.*`/.test(rest.slice(content.length)));
  // A comment or a listing may hold a heading, but a script does not.
  return endsInCode || (/^<(script|style)/i.test(content) && /\n\n#{1,6} /.test(content));
}

/** Code has tokens of its own kinds, so the tags that it shows do not count. */
function escapeMentions(tokens: Token[]): void {
  const tags = tokens.flatMap((token) =>
    token.type === "html_block"
      ? tagsIn(token, undefined)
      : (token.children ?? []).filter(({ type }) => type === "html_inline").flatMap((child) => tagsIn(child, token)),
  );
  markPairs(tags);
  const closedNames = new Set(tags.filter((tag) => tag.isEnd).map((tag) => tag.name));
  const mentions = new Map<Token, Set<number>>();
  for (const tag of tags) {
    if (!isMarkup(tag, closedNames)) mentions.set(tag.token, (mentions.get(tag.token) ?? new Set()).add(tag.offset));
  }
  for (const [token, offsets] of mentions) {
    token.content = token.content.replace(MARKUP, (written, _slash, _name, _attributes, offset: number) =>
      offsets.has(offset) ? written.replaceAll("<", "&lt;") : written,
    );
  }
}

function tagsIn(token: Token, prose: Token | undefined): Tag[] {
  return [...token.content.matchAll(MARKUP)]
    .filter(([written]) => !/^<[!?]/.test(written))
    .map(({ index, groups }) => ({
      token,
      prose,
      offset: index,
      name: groups?.name?.toLowerCase() ?? "",
      attributes: groups?.attributes ?? "",
      isEnd: groups?.slash === "/",
      isPaired: false,
    }));
}

function markPairs(tags: Tag[]): void {
  const openByName = new Map<string, Tag[]>();
  for (const tag of tags) {
    const open = openByName.get(tag.name) ?? [];
    openByName.set(tag.name, open);
    if (!tag.isEnd) {
      open.push(tag);
      continue;
    }
    const start = open.pop();
    if (!start) continue;
    // One paragraph may mention "<nav>" or "<div hidden>", and a later one its end.
    const hides = isUnreadTag(start.name) || (start.prose && HIDING_ATTRIBUTE.test(start.attributes));
    if (hides && start.prose !== tag.prose) continue;
    start.isPaired = true;
    tag.isPaired = true;
  }
}

function isMarkup({ name, attributes, prose, isPaired }: Tag, closedNames: Set<string>): boolean {
  if (!isHtmlTag(name)) return false;
  if (isPaired || VOID.test(name)) return true;
  // The next block ends a paragraph, so a hidden one takes nothing else with it.
  if (HIDING_ATTRIBUTE.test(attributes)) return name === "p" && !prose;
  if (isUnreadTag(name) || ENGULFING.test(name)) return false;
  return END_OPTIONAL.test(name) || closedNames.has(name);
}
