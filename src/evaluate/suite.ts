import { z } from "zod";
import { question } from "../search/shapes.ts";
import { storable } from "../text/storable.ts";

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

const roughly = (field: string) => field.toLowerCase().replace(/[\s_-]|e?s$|e$/g, "");
const MEANT = new Map(EXPECTATIONS.map((field) => [roughly(field), field]));

/** A case as it is written. Other fields are kept. */
export const newCase = expectations
  .extend({
    id: name.nullish(),
    question,
    gold: z.array(name, NO_GOLD).optional().describe("The externalId of each source that the answer needs"),
    kind: name.transform((kind) => kind.trim()).nullish(),
  })
  .loose()
  // Ignored like any other field, a misspelt expectation would let every answer pass.
  .superRefine((one, context) => {
    for (const field of Object.keys(one)) {
      const meant = MEANT.get(roughly(field));
      if (meant && meant !== field)
        context.addIssue({ code: "custom", path: [field], message: `must be spelt ${meant}` });
    }
  })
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
