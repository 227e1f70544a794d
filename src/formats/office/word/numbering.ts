import { numeral } from "../numerals.ts";
import type { Styles } from "../styles.ts";
import { child, findAll, type XmlElement } from "../xml.ts";
import { settingOf, switchOf } from "./markup.ts";

const LEVELS = 9;
const LONGEST_PATTERN = 100;

interface Level {
  start: number;
  format: string;
  /** Such as "%1.%2". */
  pattern: string;
  isAllDecimal: boolean;
  /** The level starts again after a paragraph of any level above this one. */
  restartsAbove: number;
  styleId: string | undefined;
}

interface List {
  levels: Level[];
  counts: (number | undefined)[];
  /** The levels that start again when the list is first used at them. */
  restarts: Set<number>;
}

/** Word counts on through all lists that share a definition, where anydoc would count each alone. */
export class Numbering {
  readonly #styles: Styles;
  readonly #lists = new Map<string | undefined, List>();

  constructor(root: XmlElement | undefined, styles: Styles) {
    this.#styles = styles;
    const all = findAll(root, "w:abstractNum").map((source) => ({
      source,
      levels: findAll(source, "w:lvl"),
      counts: [],
    }));
    const byId = new Map(all.map((definition) => [definition.source.attributes["w:abstractNumId"], definition]));
    const byStyle = new Map(all.map((definition) => [settingOf(definition.source, "w:styleLink"), definition]));
    for (const list of findAll(root, "w:num")) {
      const named = byId.get(settingOf(list, "w:abstractNumId"));
      const link = settingOf(named?.source, "w:numStyleLink");
      const definition = link ? byStyle.get(link) : named;
      if (!definition) continue;
      const overrides = findAll(list, "w:lvlOverride");
      const restarts = new Set<number>();
      const levels = Array.from({ length: LEVELS }, (_, at) => {
        const isAt = ({ attributes }: XmlElement) => attributes["w:ilvl"] === `${at}`;
        const override = overrides.find(isAt);
        const start = settingOf(override, "w:startOverride");
        if (start) restarts.add(at);
        return levelOf(child(override, "w:lvl") ?? definition.levels.find(isAt), at, start);
      });
      this.#lists.set(list.attributes["w:numId"], { levels, counts: definition.counts, restarts });
    }
  }

  /** Counts a paragraph, and returns the number that it shows. */
  next(paragraph: XmlElement): string | undefined {
    const styleId = settingOf(paragraph, "w:pPr", "w:pStyle");
    const stated = (name: string) => (holder: XmlElement) => settingOf(holder, "w:pPr", "w:numPr", name);
    const list = this.#lists.get(stated("w:numId")(paragraph) ?? this.#styles.inherited(styleId, stated("w:numId")));
    if (!list) return undefined;
    const { levels, counts, restarts } = list;
    const levelOfStyle = (style: XmlElement) => {
      const bound = levels.findIndex((level) => level.styleId === style.attributes["w:styleId"]);
      return bound < 0 ? stated("w:ilvl")(style) : `${bound}`;
    };
    const at = Number(stated("w:ilvl")(paragraph) ?? this.#styles.inherited(styleId, levelOfStyle) ?? 0);
    const level = levels[at];
    if (!level) return undefined;

    const previous = restarts.delete(at) ? undefined : counts[at];
    counts[at] = previous === undefined ? level.start : previous + 1;
    levels.forEach(({ start, restartsAbove }, other) => {
      if (other < at) counts[other] ??= start;
      if (other > at && at < restartsAbove) counts[other] = undefined;
    });
    if (level.format === "bullet" || level.format === "none") return undefined;
    return level.pattern.replace(/%([1-9])/g, (_, digit) => {
      const format = levels[digit - 1]?.format ?? "";
      return format === "none" ? "" : numeral(counts[digit - 1] ?? 0, level.isAllDecimal ? "decimal" : format);
    });
  }
}

function levelOf(source: XmlElement | undefined, at: number, start = settingOf(source, "w:start")): Level {
  return {
    start: Number(start) || 0,
    format: settingOf(source, "w:numFmt") ?? "decimal",
    pattern: settingOf(source, "w:lvlText")?.trim().slice(0, LONGEST_PATTERN) ?? "",
    isAllDecimal: switchOf(source, "w:isLgl") ?? false,
    restartsAbove: Number(settingOf(source, "w:lvlRestart") ?? at),
    styleId: settingOf(source, "w:pStyle"),
  };
}
