import { Parser } from "htmlparser2";
import { Problem } from "../errors.ts";
import type { Attributes } from "./html-style.ts";

const DEEPEST_NESTING = 500;
/** Old pages open these on every line, and never close them. */
const STYLING = /^(?:font|b|i|u|em|strong|small|big)$/;

class LenientParser extends Parser {
  ignoresStyling = false;

  protected override isVoidElement(name: string): boolean {
    return super.isVoidElement(name) || (this.ignoresStyling && STYLING.test(name));
  }
}

interface Visitor {
  onopentag(name: string, attributes: Attributes): void;
  ontext(text: string): void;
  onclosetag(name: string): void;
}

/** Every element that opens is closed, whatever the markup says. */
export function parseHtml(html: string, visitor: Visitor): void {
  // In XHTML `<script/>` is empty, where in HTML it would swallow the page.
  const isXhtml = html.slice(0, 2000).includes("http://www.w3.org/1999/xhtml");
  let depth = 0;
  const handler: Visitor = {
    onopentag(name, attributes) {
      if (++depth > DEEPEST_NESTING)
        throw new Problem("tooLarge", `its elements are nested more than ${DEEPEST_NESTING} deep`);
      visitor.onopentag(name, attributes);
    },
    ontext(text) {
      // Only between tags: the parser asks about each one twice.
      parser.ignoresStyling ||= depth > DEEPEST_NESTING / 2;
      visitor.ontext(text);
    },
    onclosetag(name) {
      depth--;
      visitor.onclosetag(name);
    },
  };
  const parser = new LenientParser(handler, { recognizeSelfClosing: isXhtml, recognizeCDATA: isXhtml });
  parser.end(html);
}
