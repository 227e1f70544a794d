const PARTS = new RegExp(
  [
    // Code may show a template tag on purpose.
    String.raw`(?<code>^[ \t]*(?<fence>\x60{3,}|~{3,})[\s\S]*?(?:^[ \t]*\k<fence>|(?![\s\S]))|\x60[^\x60\n]{1,500}\x60)`,
    String.raw`\{%-?\s*comment\s*-?%\}[\s\S]{0,5000}?\{%-?\s*endcomment\s*-?%\}`,
    String.raw`\{%-?\s*(?<tag>\w+)(?<parameters>[^{}]{0,500}?)-?%\}`,
    String.raw`(?<=\]\()\{\{[^{}]{0,100}\}\}`,
    String.raw`^(?:!!!|\?\?\?\+?) ?(?<callout>\w+)(?: +"(?<calloutTitle>.*)")? *\n+(?: {4}|\t)?`,
  ].join("|"),
  "gm",
);
const ASSET_TAG = /^(include|image|img|figure|assign|capture|if|elsif|for|unless)|icon/;

/**
 * Documentation sites wrap Markdown in Liquid or Nunjucks tags and MkDocs call-outs. A tag stands for its first
 * quoted argument, which is the page, channel or file that it would show.
 */
export function withoutSiteTemplates(source: string): string {
  return source.replace(PARTS, (...match) => {
    const { code, tag, parameters, callout, calloutTitle }: Record<string, string | undefined> = match.at(-1);
    if (code) return code;
    if (callout) return calloutTitle ? `${calloutTitle}\n` : "";
    if (!tag || ASSET_TAG.test(tag)) return "";
    const argument = parameters?.match(/["']([^"']*)["']/)?.[1] ?? (tag === "link" ? parameters?.trim() : "") ?? "";
    return tag.includes("channel") ? argument.replace(/^#?/, "\\#") : argument;
  });
}
