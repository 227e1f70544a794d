import { readFileSync, statSync } from "node:fs";
import { basename, extname } from "node:path";
import jsonc from "jsonc-parser";
import { z } from "zod";
import { NOT_FOUND } from "../answer/answer.ts";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { decode } from "../formats/decode.ts";
import { LIMITS, MEGABYTE } from "../formats/limits.ts";
import { type ParsedJson, parseJson } from "../text/parse-json.ts";
import { newCase, type SuiteCase } from "./suite.ts";

const MOST_PROBLEMS_SHOWN = 10;

/** The name of the question in the API is accepted too. */
const withQuery = z
  .looseObject({ query: z.string(), question: z.undefined().optional() })
  .transform(({ query, ...rest }) => ({ ...rest, question: query }));

/** A trace, as the SDK's `toEvalCases` gives it. */
const fromTrace = z
  .object({
    id: z.string(),
    input: z.string(),
    expectedOutput: z.string().nullable(),
    question: z.undefined().optional(),
  })
  .transform(({ id, input, expectedOutput }) => ({
    id,
    question: input,
    ...(expectedOutput === NOT_FOUND
      ? { expectAbstention: true }
      : { minSources: 1, ...(expectedOutput && { expectedPoints: [expectedOutput] }) }),
  }));

const wholeSuite = z.union([
  z.array(z.unknown()),
  z.object({ cases: z.array(z.unknown()) }).transform((one) => one.cases),
]);

type Entry = { place: string } & ParsedJson;

const namedSuite = z.object({ name: z.string(), cases: z.array(z.unknown()) });

export function readSuiteFile(file: string): SuiteCase[] {
  return readNamedSuite(file).cases;
}

/** Reads the file, unless its bytes are given. A suite that states no name takes the file's. */
export function readNamedSuite(file: string, bytes?: Uint8Array): { name: string; cases: SuiteCase[] } {
  try {
    if (!bytes && statSync(file).size > LIMITS.textBytes)
      throw new Error(`it is larger than ${LIMITS.textBytes / MEGABYTE} MB`);
    const text = withoutRemarks(decode(bytes ?? readFileSync(file)));
    const whole = parse(text);
    const stated = "value" in whole ? namedSuite.safeParse(whole.value).data?.name.trim() : undefined;
    return { name: stated || basename(file, extname(file)), cases: readSuite(text) };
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
    const { data, error } = newCase.safeParse(
      tidied(withQuery.or(fromTrace).safeParse(entry.value).data ?? entry.value),
    );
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

/** Blanks comments and the fence that a chat puts around code. Lines keep their numbers. */
function withoutRemarks(text: string): string {
  return jsonc.stripComments(text.replace(/^```\w*$/gm, ""), " ");
}

/** Accepts the trailing commas that editing by hand leaves. */
function parse(json: string): ParsedJson {
  const strict = parseJson(json);
  if ("value" in strict) return strict;
  const errors: jsonc.ParseError[] = [];
  const tree = jsonc.parseTree(json, errors, { allowTrailingComma: true });
  return tree && errors.length === 0 ? { value: jsonc.getNodeValue(tree) } : strict;
}

/** A spreadsheet's export has null for an empty cell, and may quote a number. */
function tidied(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(
    fields.map(([key, field]) => [
      key,
      key === "minSources" && typeof field === "string" && /^\d+$/.test(field) ? Number(field) : field,
    ]),
  );
}
