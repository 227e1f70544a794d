import { LIMITS, overLimit } from "../../limits.ts";
import { MARKS, slideMark } from "../marks.ts";
import { resolvePath } from "../parts.ts";
import { inReadingOrder, type Placed } from "../slides/reading-order.ts";
import type { Styles } from "../styles.ts";
import {
  child,
  element,
  elementsOf,
  findAll,
  nested,
  type Rule,
  type Rules,
  textOf,
  type XmlElement,
  type XmlNode,
} from "../xml.ts";
import { linesOf } from "./text-rules.ts";

const SHAPES = ["custom-shape", "rect", "ellipse", "circle", "polygon", "path", "line", "connector", "caption"];
const BOILERPLATE = /^(page-number|date-time|footer|header)$/;
const POINTS: Record<string, number> = { cm: 28.35, mm: 2.835, in: 72, pc: 12, px: 0.75 };

/** `charts` are known by their folders. */
export function shapeRules(styles: Styles, charts: Map<string, XmlElement>): Rules {
  let slides = 0;
  const asTextBox: Rule = (shape, ancestors) => {
    const text = elementsOf(shape).filter(({ name }) => name.startsWith("text:"));
    return anchored(textBox(shape, text), ancestors);
  };

  return {
    ...Object.fromEntries(SHAPES.map((name) => [`draw:${name}`, asTextBox])),
    "draw:g": (group, ancestors) => anchored(group, ancestors),
    "draw:frame": (frame, ancestors) => {
      if (BOILERPLATE.test(frame.attributes["presentation:class"] ?? "")) return [];
      // The picture beside a table is its preview.
      const table = child(frame, "table:table");
      if (table) return anchored(textBox(frame, [table]), ancestors);
      const chart = charts.get(resolvePath("", child(frame, "draw:object")?.attributes["xlink:href"] ?? ""));
      return anchored(chart ? textBox(frame, chartContent(chart)) : frame, ancestors);
    },
    "draw:page": (page) => {
      if (++slides > LIMITS.pages) throw overLimit("its number of slides is", LIMITS.pages);
      const visibility = styles.inherited(
        `drawing-page ${page.attributes["draw:style-name"]}`,
        (style) => child(style, "style:drawing-page-properties")?.attributes["presentation:visibility"],
      );
      const title = element("", { "presentation:class": "title" });
      const mark = textBox(title, nested(["text:p"], [slideMark(slides, visibility === "hidden")]));
      const notes = elementsOf(page).filter(({ name }) => name === "presentation:notes");
      return [element(page.name, page.attributes, [mark].concat(arranged(page), notes))];
    },
  };
}

function textBox({ attributes }: XmlElement, content: XmlNode[]): XmlElement {
  return element("draw:frame", attributes, nested(["draw:text-box"], content));
}

/** anydoc finds a text's shapes only in its paragraphs, and not those that belong to a page. */
function anchored(shape: XmlElement, ancestors: readonly XmlElement[]): XmlNode[] {
  return /^(office:text|text:section|draw:text-box)$/.test(ancestors.at(-1)?.name ?? "")
    ? nested(["text:p"], [shape])
    : [shape];
}

function chartContent(chart: XmlElement): XmlNode[] {
  const titles = findAll(chart, "chart:title").map((title) => linesOf(title).join(" "));
  const cells = findAll(chart, "table:table-cell");
  for (const cell of cells) {
    const lines = linesOf(cell).filter((line) => line !== "NaN");
    cell.attributes = {};
    cell.children = nested(["text:p"], [lines.join(" ") + (cell === cells[0] ? MARKS.headerRow : "")]);
  }
  return [
    ...nested(["text:p"], titles.length > 0 ? [`Chart: ${titles.join("; ")}`] : []),
    ...findAll(chart, "table:table"),
  ];
}

/** The frames of a slide or a group, in reading order. */
function arranged(group: XmlElement): XmlElement[] {
  const boxes = elementsOf(group).flatMap((shape): Placed<XmlElement[]>[] => {
    const frames = shape.name === "draw:frame" ? [shape] : shape.name.startsWith("draw:") ? arranged(shape) : [];
    const shown = frames.filter(
      (frame) => textOf(frame).trim() || child(frame, "draw:image") || child(frame, "draw:object"),
    );
    if (shown.length === 0) return [];
    const [left, width] = extentOf(shown, "svg:x", "svg:width");
    const [top, height] = extentOf(shown, "svg:y", "svg:height");
    return [{ shape: shown, left, top, width, height }];
  });
  return inReadingOrder(boxes).flat();
}

function extentOf(frames: XmlElement[], edge: string, size: string): [start: number, length: number] {
  const points = (length = "") => (Number.parseFloat(length) || 0) * (POINTS[length.slice(-2)] ?? 1);
  const start = frames.reduce((least, { attributes }) => Math.min(least, points(attributes[edge])), Infinity);
  const end = frames.reduce(
    (most, { attributes }) => Math.max(most, points(attributes[edge]) + points(attributes[size])),
    start,
  );
  return [start, end - start];
}
