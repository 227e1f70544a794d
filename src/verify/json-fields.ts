import { parse, visit } from "jsonc-parser";
import { Problem } from "../errors.ts";
import type { Range } from "../text/document.ts";
import { WEEKDAY } from "./calendar.ts";
import type { SourceSentence } from "./source-sentences.ts";

const DEEPEST = 64;
const DAY_OF_WEEK = new RegExp(`^${WEEKDAY}$`, "i");
const NAMES_RECORD = /^(?:(?:full|display|user) ?)?(?:name|title)$/i;
const LONGEST_NAME = 80;
const FLAG_WORDS = new Map<string, boolean | null>(
  Object.entries({ true: true, yes: true, false: false, no: false, none: false, null: null }),
);

type Field = Omit<SourceSentence, "source">;

/** The range holds the key too, where there is one. */
interface Literal extends Range {
  /** Its own key and the one above it, as words. */
  keys: string[];
  /** Where the innermost record of a list that holds it starts. */
  item: number | undefined;
  isItemName: boolean;
  value: string;
  valueStart: number;
}

/** Each value as a sentence of its own, and each sentence of a long one. Undefined unless the text is JSON. */
export function jsonFields(json: string, sentencesOf: (text: string) => Range[]): Field[] | undefined {
  const literals = /^\s*[[{]/.test(json) ? literalsOf(json) : undefined;
  if (!literals) return undefined;
  const firstWord = (key: string) => key.toLowerCase().split(" ", 1)[0];
  const alike = Map.groupBy(new Set(literals.flatMap(({ keys }) => keys)), firstWord);
  // In "UserName", "UserRole" and "UserTeam", the first word says only whose field it is.
  const nameOf = (key: string, least = 3) =>
    (alike.get(firstWord(key))?.length ?? 0) >= least ? key.replace(/^\S+ /, "") : key;

  const owners = new Map(literals.filter(({ isItemName }) => isItemName).map(({ item, value }) => [item, value]));

  return literals.flatMap(({ keys, item, value, valueStart, start, end }): Field[] => {
    const [key, label] = [keys.at(-1) ?? "", keys.map((key) => nameOf(key)).join(" ")];
    const field = (said: string) => ({
      start,
      end,
      text: `${label}: ${said}.`,
      context: contextOf(key),
      isField: true,
      entry: { label, value, owner: owners.get(item) },
    });
    const flag = FLAG_WORDS.get(value.toLowerCase());
    if (flag !== undefined)
      return [
        { ...field(flag === null ? "unknown" : flag ? "yes" : "no"), flag: { name: nameOf(key, 2), value: flag } },
      ];

    const from = valueStart + 1;
    // An escaped line break becomes a real one of the same length, so that offsets hold.
    const raw = json.slice(from, end - 1).replace(/\\./g, (escaped) => (escaped === "\\n" ? " \n" : escaped));
    const sentences = sentencesOf(raw);
    if (sentences.length < 2) return [field(value)];
    return sentences.map((range) => ({
      start: from + range.start,
      end: from + range.end,
      text: String(parse(`"${raw.slice(range.start, range.end)}"`)),
      context: key,
    }));
  });
}

/** What a writer may call a field: its key as one word, and for a day of a timetable, the words of opening hours. */
function contextOf(key: string): string {
  if (DAY_OF_WEEK.test(key)) return "open, operating, every day of the week";
  return key.split(" ").slice(-2).join("").toLowerCase();
}

function literalsOf(json: string): Literal[] | undefined {
  const literals: Literal[] = [];
  let isJson = true;
  let keyStart: number | undefined;
  /** Where the open object or list of each depth starts. */
  const opened: number[] = [];
  const onBegin = (...[offset, , , , path]: [number, number, number, number, () => unknown[]]) => {
    if (path().length > DEEPEST) throw new Problem("invalid", `A JSON source may be nested ${DEEPEST} deep at most.`);
    opened[path().length] = offset;
    keyStart = undefined;
  };
  visit(json, {
    onError: () => {
      isJson = false;
    },
    onObjectBegin: onBegin,
    onArrayBegin: onBegin,
    onObjectProperty: (_, offset) => {
      keyStart = offset;
    },
    onLiteralValue(value, offset, length, _line, _character, path) {
      const steps = path();
      const keys = steps
        .filter((key) => typeof key === "string")
        .slice(-2)
        .map(wordsOfKey);
      const itemEnd = steps.findLastIndex((step, at) => typeof step === "number" && typeof steps[at + 1] === "string");
      literals.push({
        keys,
        item: itemEnd < 0 ? undefined : opened[itemEnd + 1],
        isItemName:
          itemEnd >= 0 &&
          itemEnd === steps.length - 2 &&
          NAMES_RECORD.test(keys.at(-1) ?? "") &&
          String(value).length <= LONGEST_NAME,
        value: String(value),
        valueStart: offset,
        start: keyStart ?? offset,
        end: offset + length,
      });
      keyStart = undefined;
    },
  });
  return isJson ? literals : undefined;
}

function wordsOfKey(key: string): string {
  return key
    .slice(0, 80)
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})|_+/gu, " ")
    .trim();
}
