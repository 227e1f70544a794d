// Fits the chance that a quoted reply is right, and prints its cross-validated figures:
// `node bench/fit-confidence.ts HANDBOOK_SET SQUAD_SET:200`. Run it after bench/fit-quotes.ts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { OPERATOR } from "../src/access/reader.ts";
import { PASSAGES } from "../src/answer/answer.ts";
import { isChained } from "../src/answer/chain-answer.ts";
import { chooseQuotes } from "../src/answer/choose-quotes.ts";
import { rankQuotes } from "../src/answer/quote-answer.ts";
import { GROUNDED_FROM, replyFeatures } from "../src/answer/reply-confidence.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { retrieve } from "../src/search/retrieve.ts";
import { chanceOf } from "../src/text/linear-model.ts";
import { crossValidate, fitLogistic } from "./fit-softmax.ts";
import { isAnswer, type LabelledSet, readQuestions, readSet, withIndexedSet } from "./labelled-set.ts";

const THRESHOLDS = [0.5, 0.6, GROUNDED_FROM, 0.8, 0.9];
/** Its unanswerable questions were written to mislead, as few real ones are. */
const SQUAD_WEIGHT = 0.2;

function examplesOf(set: LabelledSet, weight: number, more: string[] = []) {
  const groups = [
    { name: set.name, questions: set.questions },
    ...more.map((file) => ({ name: "more", questions: readQuestions(file) })),
  ];
  const questions = groups.flatMap(({ name, questions }) => questions.map((labelled) => ({ name, labelled })));
  return withIndexedSet(set, (app) =>
    Array.fromAsync(questions, async ({ name, labelled }, group) => {
      const { question, gold } = labelled;
      const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: PASSAGES });
      const ranked = isChained(retrieval) ? undefined : await rankQuotes(app.models, question, retrieval);
      const isTrue = chooseQuotes(ranked ?? []).some((quote) => isAnswer(labelled, quote));
      return {
        name,
        group,
        weight,
        isAnswerable: gold.length > 0,
        isTrue,
        features: ranked && replyFeatures(question, ranked, true),
      };
    }),
  );
}

const [handbook, squad] = process.argv.slice(2).map(readSet);
if (!handbook || !squad) throw new Error("Usage: node bench/fit-confidence.ts HANDBOOK_SET SQUAD_SET:200");
const examples = [
  ...(await examplesOf(handbook, 1, [join(import.meta.dirname, "unanswerable.jsonl")])),
  ...(await examplesOf(squad, SQUAD_WEIGHT)),
];

const heldOut = crossValidate(examples, fitLogistic, (one, weights) => ({
  ...one,
  chance: one.features ? chanceOf(one.features, weights) : 0,
}));
for (const [name, replies] of Map.groupBy(heldOut, (one) => one.name)) {
  console.log(name);
  console.table(
    THRESHOLDS.map((threshold) => {
      const green = replies.filter(({ chance }) => chance >= threshold);
      return {
        threshold,
        count: green.length,
        green: percent(replies.filter((one) => one.isAnswerable).map((one) => green.includes(one))),
        greenRight: percent(green.map((one) => one.isTrue)),
      };
    }),
  );
}
writeFileSync(
  new URL("../src/answer/reply-weights.json", import.meta.url),
  `${JSON.stringify(fitLogistic(examples), null, 2)}\n`,
);
