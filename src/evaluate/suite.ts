import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { decode, LARGEST_DOCUMENT, MEGABYTE } from "../formats/read-file.ts";
import { question } from "../search/shapes.ts";
import { storable } from "../text/storable.ts";

const MOST_PROBLEMS_SHOWN = 10;

const name = z.union([z.string(), z.int()], "is not text").transform((value) => storable(String(value)).normalize());

/** Other fields are kept, for whoever scores more than the search. */
const suiteCase = z.looseObject({
  id: name.nullish(),
  question,
  gold: z
    .array(name, "must be a list of externalIds, empty if no source answers")
    .transform((ids) => [...new Set(ids)]),
  kind: name.transform((kind) => kind.trim()).nullish(),
});
export type SuiteCase = z.infer<typeof suiteCase> & { id: string };

const wholeSuite = z.union([
  z.array(z.unknown()),
  z.object({ cases: z.array(z.unknown()) }).transform((one) => one.cases),
]);

type Entry = { place: string } & Parsed;
type Parsed = { value: unknown } | { problem: string };

export function readSuiteFile(file: string): SuiteCase[] {
  try {
    if (statSync(file).size > LARGEST_DOCUMENT) throw new Error(`it is larger than ${LARGEST_DOCUMENT / MEGABYTE} MB`);
    return readSuite(decode(readFileSync(file)));
  } catch (error) {
    throw new Problem("invalid", `The suite ${file} cannot be read: ${messageOf(error)}`, { cause: error });
  }
}

/** JSON Lines, a JSON array or `{cases: […]}`. One bad case refuses the suite, since a part of it would score otherwise. */
export function readSuite(text: string): SuiteCase[] {
  const cases: SuiteCase[] = [];
  const problems: string[] = [];
  for (const entry of entriesOf(text)) {
    if ("problem" in entry) {
      problems.push(`${entry.place}: ${entry.problem}`);
      continue;
    }
    const { data, error } = suiteCase.safeParse(entry.value);
    if (data) cases.push({ ...data, id: data.id || entry.place });
    else problems.push(`${entry.place}: ${invalidInput(error).message}`);
  }
  const more = problems.length - MOST_PROBLEMS_SHOWN;
  if (more > 0) problems.splice(MOST_PROBLEMS_SHOWN, more, `and ${more} more`);
  if (problems.length > 0) throw new Problem("invalid", problems.join("\n"));
  if (cases.length === 0) throw new Problem("invalid", 'it has no cases, such as {"question": "…", "gold": ["a.md"]}');
  return cases;
}

function entriesOf(text: string): Entry[] {
  const whole = parse(text);
  if ("value" in whole) {
    const values = wholeSuite.safeParse(whole.value).data;
    if (values) return values.map((value, at) => ({ place: `case ${at + 1}`, value }));
    return [{ place: "line 1", ...whole }];
  }
  // The lines of a broken JSON document would each be reported, and hide the one mistake.
  if (/^\s*(?:\[|\{\s*"cases"|\{[ \t\r]*\n)/.test(text)) throw new Problem("invalid", whole.problem);
  return text.split(/\r\n?|\n/).flatMap((line, at) => (line.trim() ? { place: `line ${at + 1}`, ...parse(line) } : []));
}

function parse(json: string): Parsed {
  try {
    return { value: JSON.parse(json) };
  } catch (error) {
    return { problem: `not valid JSON (${messageOf(error)})` };
  }
}
