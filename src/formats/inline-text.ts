import type { Link } from "../text/document.ts";

export interface LinkedText {
  text: string;
  links: Link[];
}

/** Gathers the text of one block as a browser would show it, with runs of white space collapsed. */
export class InlineText {
  #text = "";
  #links: Link[] = [];
  #isSpaceDue = false;
  #link: { href: string; start: number; label: string } | undefined;

  add(fragment: string): void {
    const words = fragment.replace(/\s+/g, " ").trim();
    if (/^\s/.test(fragment)) this.#isSpaceDue = true;
    if (!words) return;
    if (this.#isSpaceDue && this.#text) this.#text += " ";
    if (this.#link?.label === "") this.#link.start = this.#text.length;
    if (this.#link) this.#link.label += words;
    this.#text += words;
    this.#isSpaceDue = /\s/.test(fragment.slice(-1));
  }

  openLink(href: string | undefined): void {
    this.#link = href ? { href, start: 0, label: "" } : undefined;
  }

  closeLink(): void {
    const link = this.#link;
    this.#link = undefined;
    if (!link?.label) return;
    this.#links.push({ href: link.href, start: link.start, end: this.#text.length });
    // "Write to the help desk" is no answer without the address behind it.
    const address = /^mailto:([^?]+@[^?]+)/i.exec(link.href)?.[1];
    if (address && !link.label.includes("@")) this.add(` (${address})`);
  }

  take(): LinkedText {
    this.closeLink();
    const taken = { text: this.#text, links: this.#links };
    this.#text = "";
    this.#links = [];
    return taken;
  }
}
