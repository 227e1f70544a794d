import { hex as symbolOf } from "dingbat-to-unicode";
import { chooseAlternative } from "../drawings.ts";
import { MARKS } from "../marks.ts";
import type { Styles } from "../styles.ts";
import { child, drop, element, elementsOf, findAll, type Rule, type Rules, unwrap, type XmlElement } from "../xml.ts";
import { Fields } from "./fields.ts";
import { run, settingOf, switchOf, wordText } from "./markup.ts";
import type { Numbering } from "./numbering.ts";

/** Fonts, colours and the like are most of a file, and would count towards anydoc's limit on elements. */
const NEEDED_FORMAT =
  /^w:([rp]Style|b|d?strike|vanish|vertAlign|position|del|moveFrom|numPr|outlineLvl|rPr|gridSpan|[vh]Merge)$/;
const CONTENTS_TITLE = /^(toc|contents) heading$/i;
const CONTENTS_STYLE = /^(toc|contents|index) /i;
const FIRST_ROW_BIT = 0x20;

const neededFormats: Rule = (formats) => {
  const needed = elementsOf(formats).filter(({ name }) => NEEDED_FORMAT.test(name));
  return needed.length > 0 ? [element(formats.name, {}, needed)] : [];
};

/** Among formats, the same element says that a row or a paragraph's end is removed. */
const removal: Rule = (change, ancestors) => (ancestors.at(-1)?.name.endsWith("Pr") ? [change] : []);

/** Amends one part that holds text: the body, the notes, a header or the comments. */
export function textRules(styles: Styles, numbering?: Numbering): Rules {
  const fields = new Fields();
  const contentsLines = new WeakSet<XmlElement>();
  const styleNameOf = (id: string | undefined) => styles.inherited(id, (style) => settingOf(style, "w:name")) ?? "";

  return {
    ...fields.rules,
    "mc:AlternateContent": chooseAlternative,
    "w:del": removal,
    "w:moveFrom": removal,
    "w:proofErr": drop,
    "w:bookmarkStart": drop,
    "w:bookmarkEnd": drop,
    // anydoc would lose the rows of a repeating section.
    "w:sdt": (control) => child(control, "w:sdtContent")?.children ?? [],
    "w:customXml": unwrap,
    "w:noBreakHyphen": () => [wordText("-")],
    "w:ruby": (ruby) => findAll(child(ruby, "w:rubyBase"), "w:t"),
    "w:sym": ({ attributes }) => {
      const symbol = symbolOf(attributes["w:font"] ?? "", attributes["w:char"]?.replace(/^F0(?=..)/i, "") ?? "");
      return [wordText(symbol?.string ?? "")];
    },
    // anydoc passes over an inserted file, but tells where a picture stands.
    "w:altChunk": ({ attributes }) => {
      const picture = element("v:imagedata", { "xmlns:v": "urn:schemas-microsoft-com:vml", ...attributes });
      return [element("w:p", {}, [element("w:r", {}, [element("w:pict", {}, [picture])])])];
    },
    "w:rPr": neededFormats,
    "w:pPr": neededFormats,
    "w:tcPr": neededFormats,

    "w:r": (piece, ancestors) => {
      const paragraph = ancestors.findLast(({ name }) => name === "w:p");
      const styleId = settingOf(piece, "w:rPr", "w:rStyle");
      const format = <Value>(read: (holder: XmlElement) => Value | undefined) =>
        read(piece) ??
        styles.inherited(styleId, read) ??
        styles.inherited(settingOf(paragraph, "w:pPr", "w:pStyle"), read);
      const text = child(piece, "w:t");
      if (text && paragraph && fields.isInContents) contentsLines.add(paragraph);
      if (format((holder) => switchOf(holder, "w:rPr", "w:vanish")) || styleNameOf(styleId) === "Placeholder Text")
        return elementsOf(piece)
          .filter(({ name }) => name === "w:fldChar")
          .map((sign) => element("w:r", {}, [sign]));
      // LibreOffice saves some powers as digits that are moved up.
      const isMovedUp =
        Number(settingOf(piece, "w:rPr", "w:position")) > 0 && /^[-−]?\d{1,2}$/.test(`${text?.children[0]}`);
      if (isMovedUp || format((holder) => settingOf(holder, "w:rPr", "w:vertAlign")) === "superscript")
        text?.children.unshift(MARKS.superscript);
      return [element("w:r", {}, piece.children)];
    },

    "w:p": (paragraph, ancestors) => {
      const styleName = styleNameOf(settingOf(paragraph, "w:pPr", "w:pStyle"));
      if (CONTENTS_TITLE.test(styleName) || isRemoved(paragraph)) return [];
      if (contentsLines.has(paragraph) && (CONTENTS_STYLE.test(styleName) || pointsToPage(paragraph))) return [];
      // A text box is saved twice, and counts once.
      const number = ancestors.some(({ name }) => name === "mc:Fallback") ? undefined : numbering?.next(paragraph);
      if (number && findAll(paragraph, "w:t").length > 0) paragraph.children.unshift(run(MARKS.number + number));
      return [element("w:p", {}, paragraph.children)];
    },

    "w:tr": (row) => (child(row, "w:trPr", "w:del") ? [] : undefined),
    "w:tbl": (table) => {
      // Every table has this switch on, but only some styles set their first row apart.
      const look = child(table, "w:tblPr", "w:tblLook")?.attributes ?? {};
      const showsFirstRow =
        /^(1|true|on)$/.test(look["w:firstRow"] ?? "") || Number.parseInt(look["w:val"] ?? "", 16) & FIRST_ROW_BIT;
      const firstRowFormat = (style: XmlElement) =>
        elementsOf(style).find(({ attributes }) => attributes["w:type"] === "firstRow");
      const isStyled = showsFirstRow && styles.inherited(settingOf(table, "w:tblPr", "w:tblStyle"), firstRowFormat);
      for (const [at, row] of elementsOf(table)
        .filter(({ name }) => name === "w:tr")
        .entries())
        if (switchOf(row, "w:trPr", "w:tblHeader") || (at === 0 && isStyled))
          child(row, "w:tc", "w:p")?.children.push(run(MARKS.headerRow));
      return undefined;
    },
  };
}

/** Deleted or hidden together with its end, so that it takes no number. */
function isRemoved(paragraph: XmlElement): boolean {
  const isEndRemoved = ["w:del", "w:moveFrom", "w:vanish"].some((name) => switchOf(paragraph, "w:pPr", "w:rPr", name));
  return isEndRemoved && findAll(paragraph, "r").length === 0;
}

function pointsToPage(paragraph: XmlElement): boolean {
  return findAll(paragraph, "w:tab").length > 0 || child(paragraph, "w:hyperlink") !== undefined;
}
