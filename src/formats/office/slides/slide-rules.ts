import { chooseAlternative } from "../drawings.ts";
import { MARKS, slideMark } from "../marks.ts";
import { child, element, elementsOf, findAll, nested, type Rules, textOf, type XmlElement } from "../xml.ts";
import { inReadingOrder, type Placed } from "./reading-order.ts";

const BOILERPLATE = /^(sldNum|dt|ftr|hdr)$/;

const isOn = (value = "") => value === "1" || value === "true";
const run = (text: string) => element("a:r", {}, [element("a:t", {}, [text])]);

export const TEXT_RULES: Rules = {
  "mc:AlternateContent": chooseAlternative,
  "a:r": (piece) => {
    if (Number.parseInt(child(piece, "a:rPr")?.attributes.baseline ?? "", 10) > 0)
      child(piece, "a:t")?.children.unshift(MARKS.superscript);
    return undefined;
  },
  "a:fld": (field, ancestors) => {
    const isAlone = !child(ancestors.at(-1), "a:r");
    return field.attributes.type === "slidenum" && isAlone ? [] : undefined;
  },
  "a:tbl": (table) => {
    if (isOn(child(table, "a:tblPr")?.attributes.firstRow))
      child(table, "a:tr", "a:tc", "a:txBody", "a:p")?.children.push(run(MARKS.headerRow));
    return undefined;
  },
};

/** `placeholders` are the shapes of the slide's layout and then of its master, from which it inherits positions. */
export function slideRules(number: number, placeholders: XmlElement[]): Rules {
  function arrange(group: XmlElement): XmlElement[] {
    const shapes = elementsOf(group).filter(hasContent);
    const isTitle = (shape: XmlElement) => /^(title|ctrTitle)$/.test(placeholderOf(shape)?.type ?? "");
    const others = shapes.filter((shape) => !isTitle(shape)).map((shape) => placed(shape, placeholders));
    return shapes.filter(isTitle).concat(inReadingOrder(others));
  }

  return {
    ...TEXT_RULES,
    "p:grpSp": (group) => {
      const settings = elementsOf(group).filter(({ name }) => name.endsWith("Pr"));
      const shapes = arrange(group);
      return shapes.length > 0 ? [element(group.name, group.attributes, settings.concat(shapes))] : [];
    },
    "p:spTree": (tree, ancestors) => {
      const isHidden = !isOn(ancestors.find(({ name }) => name === "p:sld")?.attributes.show ?? "1");
      const mark = element("p:sp", {}, [
        ...nested(["p:nvSpPr", "p:nvPr"], [element("p:ph", { type: "title" })]),
        element("p:txBody", {}, nested(["a:p"], [run(slideMark(number, isHidden))])),
      ]);
      return [element(tree.name, tree.attributes, [mark].concat(arrange(tree)))];
    },
  };
}

/** A shape's first element holds its name, alt text and role. */
function placeholderOf(shape: XmlElement) {
  return child(elementsOf(shape)[0], "p:nvPr", "p:ph")?.attributes;
}

function hasContent(shape: XmlElement): boolean {
  const isHidden = isOn(child(elementsOf(shape)[0], "p:cNvPr")?.attributes.hidden);
  if (isHidden || BOILERPLATE.test(placeholderOf(shape)?.type ?? "")) return false;
  return /^p:(grpSp|graphicFrame|pic)$/.test(shape.name) || findAll(shape, "t").some((text) => textOf(text).trim());
}

function placed(shape: XmlElement, placeholders: XmlElement[]): Placed<XmlElement> {
  const frameOf = (source: XmlElement) =>
    child(source, "p:xfrm") ?? child(source, "p:spPr", "a:xfrm") ?? child(source, "p:grpSpPr", "a:xfrm");
  const own = placeholderOf(shape);
  const inherited = (key: string, usual: string) =>
    placeholders.filter(
      (other) => own && placeholderOf(other) && (placeholderOf(other)?.[key] ?? usual) === (own[key] ?? usual),
    );
  const frame = frameOf(shape) ?? inherited("idx", "0").concat(inherited("type", "body")).map(frameOf).find(Boolean);
  const { x, y } = child(frame, "a:off")?.attributes ?? {};
  const { cx, cy } = child(frame, "a:ext")?.attributes ?? {};
  return { shape, left: Number(x) || 0, top: Number(y) || 0, width: Number(cx) || 0, height: Number(cy) || 0 };
}
