import type { Inline } from "@firecrawl/anydoc-wasm";
import { InlineText } from "../../inline-text.ts";
import { MARKS, withoutMarks } from "../marks.ts";
import { descriptionOf } from "./model.ts";

const NO_BREAK_HYPHEN = "\u2011";

/** Returns the text that stands for a note or a picture, whose content follows the block. */
export type Refer = (inline: Inline) => string;

/** Gathers the pieces of a block or a cell. */
export class InlineWriter {
  readonly text = new InlineText();
  readonly #refer: Refer;
  #isStruck = false;
  /** A space after struck-out text, which belongs behind the closing mark. */
  #heldSpace = "";
  #isRaised = false;

  constructor(refer: Refer) {
    this.#refer = refer;
  }

  add(inlines: Inline[] = []): void {
    for (const inline of inlines) this.#addOne(inline);
    this.#strike(false);
    this.#isRaised = false;
  }

  #addOne(inline: Inline): void {
    if (inline.text !== undefined) this.#addText(inline);
    else if (inline.kind === "lineBreak") this.text.add(" ");
    else if (inline.kind === "link") {
      this.text.openLink(inline.target?.kind === "anchor" ? undefined : inline.target?.value);
      this.add(inline.content);
      this.text.closeLink();
    } else if (inline.kind !== "anchor") {
      const alt = descriptionOf(inline);
      this.text.add((alt ? ` ${alt} ` : "") + this.#refer(inline));
    }
  }

  #addText({ text = "", style }: Inline): void {
    const plain = withoutMarks(text).replaceAll(NO_BREAK_HYPHEN, "-");
    if (!plain) return;
    const isStruck = plain.trim() ? style?.strike === true : this.#isStruck;
    if (isStruck && !this.#isStruck && /^\s/.test(plain)) this.text.add(" ");
    const shown = isStruck ? (this.#isStruck ? plain.trimEnd() : plain.trim()) : plain;
    if (shown) this.#strike(isStruck);
    if (isStruck && /\s/.test(plain.slice(-1))) this.#heldSpace = " ";
    const isRaised = text.startsWith(MARKS.superscript);
    // Without a sign, 10³ would read as 103. "1st" and "®" need none.
    if (isRaised && !this.#isRaised && !/^(\s|(st|nd|rd|th|er|e|[®™©])\s*$)/.test(plain)) this.text.add("^");
    this.#isRaised = isRaised;
    this.text.add(text.startsWith(MARKS.number) ? `${shown} ` : shown);
  }

  /** Struck-out text must not be quoted as if it still held. */
  #strike(isStruck: boolean): void {
    if (isStruck !== this.#isStruck) this.text.add("~~");
    this.text.add(this.#heldSpace);
    this.#heldSpace = "";
    this.#isStruck = isStruck;
  }
}
