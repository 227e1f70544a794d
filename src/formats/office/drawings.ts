import { numberFormatter } from "../sheets/displayed-value.ts";
import { MARKS } from "./marks.ts";
import { type Parts, pathsOf, type Relationship } from "./parts.ts";
import {
  child,
  element,
  elementsOf,
  findAll,
  nested,
  type Rule,
  textOf,
  type XmlElement,
  type XmlNode,
} from "./xml.ts";

type NumberFormatter = ReturnType<typeof numberFormatter>;

const LABELS = ["c:cat", "c:xVal"];
const VALUES = ["c:val", "c:yVal", "c:bubbleSize"];

/** Of the forms in which Office saves one thing, the first that has text. */
export const chooseAlternative: Rule = (alternatives) => {
  const forms = elementsOf(alternatives);
  return elementsOf(forms.find((form) => textOf(form).trim()) ?? forms[0]);
};

/** Amends the charts and SmartArt that a document or a slide refers to. */
export async function amendDrawings(parts: Parts, related: Relationship[]): Promise<void> {
  for (const path of pathsOf(related, "chart")) await parts.read(path, { "c:chart": tabulateChart });
  // anydoc would run a shape's lines together.
  const spaced: Rule = (line) => [line, " "];
  for (const path of pathsOf(related, "diagramData")) await parts.read(path, { "a:p": spaced, "a:br": spaced });
}

/** anydoc moves values up into a series' gaps, and knows neither scatter charts nor number formats nor units. */
const tabulateChart: Rule = (chart, ancestors) => {
  const from1904 = child(ancestors.at(-1), "c:date1904");
  const show = numberFormatter(from1904 !== undefined && !/^(0|false)$/.test(from1904.attributes.val ?? ""));
  const columns: { name: string; cells: Map<number, string> }[] = [];
  let lastLabels = "";
  for (const series of findAll(chart, "c:ser")) {
    const name = findAll(child(series, "c:tx"), "c:v").map(textOf).join(" ");
    for (const source of elementsOf(series).filter(({ name }) => LABELS.includes(name) || VALUES.includes(name))) {
      const cells = cellsOf(source, show);
      if (VALUES.includes(source.name))
        columns.push({ name: source.name === "c:bubbleSize" ? `${name} size` : name, cells });
      else if (`${[...cells]}` !== lastLabels) {
        columns.push({ name: "", cells });
        lastLabels = `${[...cells]}`;
      }
    }
  }
  const rows = [...new Set(columns.flatMap(({ cells }) => [...cells.keys()]))].sort((a, b) => a - b);
  const value = (text: string) => element("c:v", {}, [text]);
  const list = (name: string, cells: Map<number, string> | undefined) =>
    nested(
      [name],
      rows.map((row) => value(cells?.get(row) ?? "")),
    );
  const labels = lastLabels ? columns.shift()?.cells : undefined;
  const titles = findAll(chart, "c:title").map(titleOf).filter(Boolean);
  const content: XmlNode[] = columns.map(({ name, cells }) =>
    element("c:ser", {}, [
      ...nested(["c:tx"], [value(MARKS.headerRow + name)]),
      ...list("c:cat", labels),
      ...list("c:val", cells),
    ]),
  );
  return [element("c:title", {}, titles.length > 0 ? [`Chart: ${titles.join("; ")}`] : []), ...content];
};

function titleOf(title: XmlElement): string {
  const lines = findAll(title, "a:p").map((line) => findAll(line, "a:t").map(textOf).join(""));
  return [...lines, ...findAll(title, "c:v").map(textOf)].join(" ").trim();
}

/** By row. Labels may have several levels, the innermost first, and an outer one is stated only where it changes. */
function cellsOf(source: XmlElement, show: NumberFormatter): Map<number, string> {
  const format = textOf(findAll(source, "c:formatCode")[0]);
  const entryOf = (point: XmlElement): [number, string] => {
    const text = textOf(child(point, "c:v"));
    const isNumber = format && text.trim() && Number.isFinite(Number(text));
    return [
      Number(point.attributes.idx),
      isNumber ? show(Number(text), { t: "n", z: point.attributes.formatCode ?? format }) : text,
    ];
  };
  const levels = findAll(source, "c:lvl");
  const [cells = new Map<number, string>(), ...outerLevels] = (levels.length > 0 ? levels : [source]).map(
    (level) => new Map(findAll(level, "c:pt").map(entryOf)),
  );
  for (const level of outerLevels) {
    let outer = "";
    for (const [row, text] of cells) {
      outer = level.get(row) ?? outer;
      cells.set(row, `${outer} ${text}`);
    }
  }
  return cells;
}
