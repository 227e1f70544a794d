import type { Block, Document, Link } from "../text/document.ts";

type Shape = Omit<Block, "start" | "end">;

/** Lays blocks out as text that reads like plain Markdown, and records where each one landed. */
export class DocumentBuilder {
  #text = "";
  readonly #blocks: Block[] = [];
  readonly #links: Link[] = [];

  /** The links' ranges are relative to `content`. */
  add(shape: Shape, content: string, links: Link[] = []): void {
    const previous = this.#blocks.at(-1);
    if (previous) this.#text += continues(previous, shape) ? "\n" : "\n\n";
    this.#text += prefixOf(shape);
    const start = this.#text.length;
    this.#text += content;
    this.#blocks.push({ ...shape, start, end: this.#text.length });
    for (const link of links) this.#links.push({ href: link.href, start: start + link.start, end: start + link.end });
  }

  /** Without a stated title, a leading heading serves, and then the fallback. */
  finish(statedTitle: string | undefined, fallbackTitle: string): Document {
    const heading = this.#blocks.find(
      (block, at) => block.kind === "heading" && (at === 0 || (at < 4 && block.level === 1)),
    );
    const title = statedTitle?.trim() || (heading ? this.#text.slice(heading.start, heading.end) : fallbackTitle);
    return { title, text: this.#text && `${this.#text}\n`, blocks: this.#blocks, links: this.#links };
  }
}

function continues(previous: Shape, next: Shape): boolean {
  if (next.kind === "row") return previous.kind === "row" || previous.kind === "header";
  return next.kind === "item" && previous.kind === "item";
}

function prefixOf({ kind, level = 1, marker }: Shape): string {
  if (kind === "heading") return `${"#".repeat(level)} `;
  return kind === "item" ? `${"  ".repeat(level - 1)}${marker ?? " "} ` : "";
}
