import markdownIt from "markdown-it";
import type { Document } from "../text/document.ts";
import { DocumentBuilder } from "./document-builder.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { appendHtml } from "./html.ts";
import { readMentionedTagsAsText } from "./mentioned-tags.ts";
import { withoutSiteTemplates } from "./site-templates.ts";

const markdown = markdownIt({ html: true }).use(readMentionedTagsAsText);

export function readMarkdown(source: string, fallbackTitle: string): { document: Document; date: string | undefined } {
  const { title, date, fields, body } = splitFrontMatter(source);
  const builder = new DocumentBuilder();
  for (const { name, text } of fields) builder.add({ kind: "paragraph" }, `${name}: ${text}`);
  appendHtml(builder, markdown.render(withoutSiteTemplates(body)));
  return { document: builder.finish(title, fallbackTitle), date };
}
