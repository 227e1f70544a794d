import type { Document } from "../text/document.ts";
import { altTextOf } from "./alt-text.ts";
import { DocumentBuilder } from "./document-builder.ts";
import { type Attributes, boldClassesOf, isBold, isHidden } from "./html-style.ts";
import { HtmlTable } from "./html-table.ts";
import { InlineText } from "./inline-text.ts";
import { furnitureOf, isNavigation } from "./page-furniture.ts";
import { partsOf } from "./page-parts.ts";
import { parseHtml } from "./parse-html.ts";

const DEEPEST_INDENT = 8;

const tags = (names: string) => new Set(names.split(/\s+/));
const UNREAD = tags("script style template noscript svg iframe object canvas select");
const BLOCKS = tags(`address article aside blockquote body button caption center dd details dialog div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tbody td
  tfoot th thead tr ul`);
const INLINE = tags(`a abbr audio b big br cite code col colgroup del em font head html i img input ins kbd label link
  mark meta option picture q s samp small source span strike strong sub sup time tt u var video wbr`);

export function isHtmlTag(name: string): boolean {
  return UNREAD.has(name) || BLOCKS.has(name) || INLINE.has(name);
}

export function isUnreadTag(name: string): boolean {
  return UNREAD.has(name) || name === "nav";
}

/** Reads a whole page, without what belongs to its site. */
export function readHtml(html: string, fallbackTitle: string): Document {
  const builder = new DocumentBuilder();
  return builder.finish(appendHtml(builder, html, furnitureOf(partsOf(html))), fallbackTitle);
}

/** Adds the readable blocks of the HTML, and returns its `<title>`. `furniture` has elements to pass over, by ordinal. */
export function appendHtml(builder: DocumentBuilder, html: string, furniture?: Set<number>): string {
  const walker = new HtmlWalker(builder, furniture);
  parseHtml(html, walker);
  walker.end();
  return walker.title.replace(/\s+/g, " ");
}

class HtmlWalker {
  title = "";
  readonly #builder: DocumentBuilder;
  /** Set for a whole page, and only there are pictures read. */
  readonly #furniture: Set<number> | undefined;
  #elements = 0;
  readonly #inline = new InlineText();
  readonly #open: string[] = [];
  /** For each open element, whether its text is bold. */
  readonly #boldness: boolean[] = [];
  readonly #boldClasses = new Set<string>();
  /** For each open list, the next item's number, or undefined for bullets. */
  readonly #lists: (number | undefined)[] = [];
  readonly #tables: HtmlTable[] = [];
  #marker: string | undefined;
  #headingLevel: number | undefined;
  #listing: string | undefined;
  /** The depth of the element whose content is being passed over. */
  #unreadFrom: number | undefined;

  constructor(builder: DocumentBuilder, furniture: Set<number> | undefined) {
    this.#builder = builder;
    this.#furniture = furniture;
  }

  onopentag(name: string, attributes: Attributes): void {
    this.#open.push(name);
    this.#boldness.push(isBold(name, attributes, this.#boldClasses) ?? this.#boldness.at(-1) ?? false);
    // A page may hide itself until a script has run.
    const isUnseen = isHidden(attributes) && name !== "html" && name !== "body";
    const isFurniture = this.#furniture?.has(this.#elements++) ?? isNavigation(name, attributes);
    if (UNREAD.has(name) || isFurniture || isUnseen) this.#unreadFrom ??= this.#open.length;
    if (this.#unreadFrom) return;

    // A table that holds another is page layout, so its cells are read as ordinary blocks.
    if (name === "table") this.#tables.at(-1)?.readAsLayout();
    if (BLOCKS.has(name)) this.#endBlock();

    const table = this.#tables.at(-1);
    if (name === "br") this.ontext("\n");
    else if (name === "a") this.#inline.openLink(attributes.href);
    else if (name === "img" && this.#furniture) this.#addPicture(altTextOf(attributes));
    else if (name === "sup") this.ontext("^");
    else if (name === "s" || name === "del" || name === "strike") this.ontext("~~");
    else if (name === "table") this.#tables.push(new HtmlTable(this.#builder));
    else if (name === "td" || name === "th") table?.openCell(name === "th" || this.#open.includes("thead"), attributes);
    else if (table?.isInCell) return;
    else if (name === "ul") this.#lists.push(undefined);
    else if (name === "ol") this.#lists.push(Number.parseInt(attributes.start ?? "", 10) || 1);
    else if (name === "li") this.#marker = this.#nextMarker();
    else if (name === "pre") this.#listing ??= "";
    else if (/^h[1-6]$/.test(name)) this.#headingLevel = Number(name[1]);
  }

  ontext(text: string): void {
    if (this.#open.at(-1) === "style") for (const name of boldClassesOf(text)) this.#boldClasses.add(name);
    if (this.#unreadFrom) return;
    if (!this.#boldness.at(-1) && /[\p{L}\d]/u.test(text)) this.#tables.at(-1)?.noteRegularText();
    if (this.#open.at(-1) === "title") this.title += text;
    else if (this.#listing !== undefined) this.#listing += text;
    else this.#inline.add(text);
  }

  onclosetag(name: string): void {
    this.#open.pop();
    this.#boldness.pop();
    if (this.#unreadFrom) {
      if (this.#open.length < this.#unreadFrom) this.#unreadFrom = undefined;
      return;
    }
    const table = this.#tables.at(-1);
    if (name === "td" || name === "th") table?.closeCell(this.#inline);
    if (BLOCKS.has(name)) this.#endBlock();

    if (name === "a") this.#inline.closeLink();
    // Struck-out text must not be quoted as if it still held.
    else if (name === "s" || name === "del" || name === "strike") this.ontext("~~");
    else if (name === "tr") table?.closeRow();
    else if (name === "table") this.#tables.pop()?.close();
    else if (table?.isInCell) return;
    else if (name === "ul" || name === "ol") this.#lists.pop();
    else if (name === "pre") this.#endListing();
    else if (/^h[1-6]$/.test(name)) this.#headingLevel = undefined;
  }

  end(): void {
    this.#endBlock();
  }

  /** A picture in a heading is an ornament, and would end up in the title. */
  #addPicture(text: string | undefined): void {
    if (text && !this.#headingLevel) this.#inline.add(` ${text} `);
  }

  #nextMarker(): string {
    const number = this.#lists.at(-1);
    if (number === undefined) return "-";
    this.#lists[this.#lists.length - 1] = number + 1;
    return `${number}.`;
  }

  #endBlock(): void {
    if (this.#tables.at(-1)?.isInCell) {
      this.#inline.add(" ");
      return;
    }
    const { text, links } = this.#inline.take();
    if (!text) return;
    if (this.#headingLevel) {
      this.#builder.add({ kind: "heading", level: this.#headingLevel }, text, links);
    } else if (this.#lists.length > 0) {
      const level = Math.min(this.#lists.length, DEEPEST_INDENT);
      this.#builder.add({ kind: "item", level, marker: this.#marker }, text, links);
    } else {
      this.#builder.add({ kind: "paragraph" }, text, links);
    }
    this.#marker = undefined;
  }

  #endListing(): void {
    const code = this.#listing?.replace(/^\n+/, "").trimEnd();
    if (code) this.#builder.add({ kind: "code" }, code);
    this.#listing = undefined;
  }
}
