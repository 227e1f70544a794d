import { readFileSync, statSync } from "node:fs";
import { basename, extname } from "node:path";
import { z } from "zod";
import { NOT_FOUND } from "../answer/answer.ts";
import { invalidInput, messageOf, Problem } from "../errors.ts";
import { decode, LARGEST_DOCUMENT, MEGABYTE } from "../formats/read-file.ts";
import { question } from "../search/shapes.ts";
import { storable } from "../text/storable.ts";

const MOST_PROBLEMS_SHOWN = 10;
const LONGEST_LIST = 100;
const MOST_EARLIER = 10;

const name = z.union([z.string(), z.int()], "is not text").transform((value) => storable(String(value)).normalize());

const filled = name.refine((text) => text.trim() !== "", "is empty");
const value = z.union([z.number().transform(String), filled], "is not text or a number");
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item, "must be a list").max(LONGEST_LIST);

const NO_GOLD = "must be a list of externalIds, empty if no source answers";

/** What a reply must do to pass. A suite with none of these measures the search alone. */
const expectations = z.object({
  minSources: z.int().min(0).optional().describe("How many different sources it must cite"),
  expectedSourcePrefixes: listOf(filled)
    .optional()
    .describe("How the externalIds or file names of the right sources begin. It must cite one of them."),
  requiredValues: listOf(z.union([value, listOf(value).min(1)], "is not text, a number or a list of those"))
    .optional()
    .describe("What the answer must state. Of an inner list, any one will do."),
  expectedPoints: listOf(filled).optional().describe("What a complete answer covers, in any words"),
  expectAbstention: z.boolean().optional().describe("The documents do not answer it, and the reply must say so"),
  allowedSources: listOf(filled).optional().describe("Prefixes. It may cite no other source."),
  earlierQuestions: z.array(question).max(MOST_EARLIER).optional().describe("Asked first, as in a conversation"),
});
const EXPECTATIONS = expectations.keyof().options;

/** A case as it is written. Other fields are kept. */
export const newCase = expectations
  .extend({
    id: name.nullish(),
    question,
    gold: z.array(name, NO_GOLD).optional().describe("The externalId of each source that the answer needs"),
    kind: name.transform((kind) => kind.trim()).nullish(),
  })
  .loose()
  .refine((one) => one.gold !== undefined || expectsAnswer(one), {
    path: ["gold"],
    error: `${NO_GOLD}, unless the case has one of ${EXPECTATIONS.join(", ")}`,
  })
  .refine((one) => !one.expectAbstention || !(one.minSources || one.requiredValues?.length), {
    path: ["expectAbstention"],
    error: "rules out minSources and requiredValues",
  })
  .transform((one) => ({ ...one, gold: [...new Set(one.gold)] }));
export type NewCase = z.input<typeof newCase>;

/** A case as it is stored and run. */
export const suiteCase = expectations.extend({
  id: z.string(),
  question: z.string(),
  gold: z.array(z.string()),
  kind: z.string().nullish(),
  expectedSourcePrefixes: z.array(z.string()).optional(),
  requiredValues: z.array(z.union([z.string(), z.array(z.string())])).optional(),
  expectedPoints: z.array(z.string()).optional(),
  allowedSources: z.array(z.string()).optional(),
});
export type SuiteCase = z.infer<typeof suiteCase> & Record<string, unknown>;

export function expectsAnswer(one: z.infer<typeof expectations>): boolean {
  return EXPECTATIONS.some((field) => one[field] !== undefined);
}

/** A case that expects nothing, and has no gold source, says that no source answers it. */
export function expectsAbstention(one: SuiteCase): boolean {
  return one.expectAbstention ?? (one.gold.length === 0 && !expectsAnswer(one));
}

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

type Entry = { place: string } & Parsed;
type Parsed = { value: unknown } | { problem: string };

const namedSuite = z.object({ name: z.string(), cases: z.array(z.unknown()) });

export function readSuiteFile(file: string): SuiteCase[] {
  return readNamedSuite(file).cases;
}

/** Reads the file, unless its bytes are given. A suite that states no name takes the file's. */
export function readNamedSuite(file: string, bytes?: Uint8Array): { name: string; cases: SuiteCase[] } {
  try {
    if (!bytes && statSync(file).size > LARGEST_DOCUMENT)
      throw new Error(`it is larger than ${LARGEST_DOCUMENT / MEGABYTE} MB`);
    const text = decode(bytes ?? readFileSync(file));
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
    const { data, error } = newCase.safeParse(withQuery.or(fromTrace).safeParse(entry.value).data ?? entry.value);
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
