import { MARKS } from "../marks.ts";
import { child, findAll, type Rules, textOf, type XmlElement } from "../xml.ts";
import { run, settingOf, switchOf, wordText } from "./markup.ts";

const CONTENTS = /^\s*(TOC|INDEX)\b/i;
const PAGE_COUNTER = /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/i;
/** Only these are looked at, so that fields which never end cost no time. */
const INNERMOST_FIELDS = 10;
const LONGEST_CODE = 100;

/** Follows the fields of one part, which may lie within each other and reach over paragraphs. */
export class Fields {
  readonly #codes: string[] = [];

  readonly rules: Rules = {
    "w:fldChar": (sign) => {
      const type = sign.attributes["w:fldCharType"];
      if (type === "begin") this.#codes.push("");
      if (type === "end" && PAGE_COUNTER.test(this.#codes.pop() ?? "")) return [sign, wordText(MARKS.page)];
      const answer = formAnswerOf(child(sign, "w:ffData"));
      return answer ? [wordText(answer), sign] : undefined;
    },
    "w:instrText": (code) => {
      if (this.#codes.length > 0) this.#codes.push(`${this.#codes.pop()}${textOf(code)}`.slice(0, LONGEST_CODE));
      return undefined;
    },
    "w:fldSimple": (field) =>
      PAGE_COUNTER.test(field.attributes["w:instr"] ?? "") ? [field, run(MARKS.page)] : undefined,
  };

  get isInContents(): boolean {
    return this.#codes.slice(-INNERMOST_FIELDS).some((code) => CONTENTS.test(code));
  }
}

/** A checkbox or a drop-down list keeps its state in its settings, and has no result. */
function formAnswerOf(settings: XmlElement | undefined): string | undefined {
  const box = child(settings, "w:checkBox");
  if (box) return (switchOf(box, "w:checked") ?? switchOf(box, "w:default")) ? "☒" : "☐";
  const list = child(settings, "w:ddList");
  const chosen = Number(settingOf(list, "w:result") ?? settingOf(list, "w:default") ?? 0);
  return findAll(list, "w:listEntry")[chosen]?.attributes["w:val"];
}
