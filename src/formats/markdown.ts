import markdownIt from "markdown-it";
import { parseDocument } from "yaml";
import type { Document } from "../text/document.ts";
import { DocumentBuilder } from "./document-builder.ts";
import { appendHtml, isHtmlTag } from "./html.ts";
import { withoutSiteTemplates } from "./site-templates.ts";

const FRONT_MATTER = /^---[ \t]*\n([\s\S]{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** Fields that steer a site generator, and say nothing to a reader. */
const SITE_FIELD =
  /^(title|layout|permalink|slug|cover|image|icon|style|template|weight|order|toc|hide|draft)$|redirect_from|nav|sidebar|eleventy/i;

const NEVER_CLOSED = /^(br|hr|img|input|wbr|col|source|p|li|td|th|tr)$/;

const markdown = markdownIt({ html: true });
// In "deploy <service-name>", "List<String>" and "use a <select>", the brackets are text.
markdown.renderer.rules.html_inline = (tokens, at, _options, env) =>
  (tokens[at]?.content ?? "").replace(/<(?=\/?([a-z][\w:.@-]*))/gi, (bracket, written: string) => {
    const name = written.toLowerCase();
    const { closedTags } = env as { closedTags: Set<string> };
    return isHtmlTag(name) && (closedTags.has(name) || NEVER_CLOSED.test(name)) ? bracket : "&lt;";
  });
markdown.renderer.rules.html_block = markdown.renderer.rules.html_inline;

export function readMarkdown(source: string, fallbackTitle: string): { document: Document; date: string | undefined } {
  const { fields, body } = splitFrontMatter(source);
  const builder = new DocumentBuilder();
  for (const [name, value] of fields) {
    if (!SITE_FIELD.test(name)) builder.add({ kind: "paragraph" }, `${name}: ${value}`);
  }
  const closedTags = new Set(body.toLowerCase().match(/(?<=<\/)\w+/g));
  appendHtml(builder, markdown.render(withoutSiteTemplates(body), { closedTags }));
  return {
    document: builder.finish(fields.get("title"), fallbackTitle),
    date: fields.get("updated") ?? fields.get("date"),
  };
}

function splitFrontMatter(source: string): { fields: Map<string, string>; body: string } {
  const fields = new Map<string, string>();
  const match = FRONT_MATTER.exec(source);
  const yaml = parseDocument(match?.[1] ?? "", { schema: "failsafe", uniqueKeys: false, logLevel: "silent" });
  const values: unknown = yaml.errors.length === 0 ? yaml.toJS() : undefined;
  // Two rules with prose between them are not front matter.
  if (!match || typeof values !== "object" || !values || Array.isArray(values)) return { fields, body: source };
  for (const [name, value] of Object.entries(values)) {
    const text = [value]
      .flat()
      .filter((part) => typeof part === "string")
      .join(", ")
      .replace(/\s+/g, " ")
      .trim();
    if (text) fields.set(name, text);
  }
  return { fields, body: source.slice(match[0].length) };
}
