// Fits the weights of quoted answers, and prints their cross-validated figures:
// `node bench/fit-quotes.ts HANDBOOK_SET SQUAD_SET`. docs/benchmarks.md describes the sets.
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { OPERATOR } from "../src/access/reader.ts";
import { PASSAGES } from "../src/answer/answer.ts";
import { chooseQuotes } from "../src/answer/choose-quotes.ts";
import { ANSWERS_FROM } from "../src/answer/quote-answer.ts";
import { candidatesOf, type QuoteCandidate, readCandidates } from "../src/answer/quote-candidates.ts";
import { confidenceFeatures, rankCandidates } from "../src/answer/quote-scoring.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { retrieve, STAGES } from "../src/search/retrieve.ts";
import { chanceOf, type Features } from "../src/text/linear-model.ts";
import { crossValidate, fitLogistic, fitSoftmax } from "./fit-softmax.ts";
import { isAnswer, type LabelledQuestion, readQuestions, readSet, withIndexedSet } from "./labelled-set.ts";

const THRESHOLDS = [0.1, 0.25, 0.4];
/** Each set counts for this many questions, half of them answerable, whatever its size. */
const SET_WEIGHT = 250;
/** These weights see the text score alone, so they need no new fit when those of chains change. */
const stages = STAGES.filter((stage) => stage !== "chains");
const STORIES_AND_KEYWORDS = join(import.meta.dirname, "unanswerable.jsonl");

interface Example extends LabelledQuestion {
  /** What it is reported under. */
  file: string;
  weight: number;
  read: QuoteCandidate[];
  unread: QuoteCandidate[];
}

const isAnswerable = ({ gold }: LabelledQuestion) => gold.length > 0;

function examplesOf(folder: string, extraFiles: string[]): Promise<Example[]> {
  const questions = [join(folder, "questions.jsonl"), ...extraFiles].flatMap((file, at) =>
    readQuestions(file).map((labelled) => ({ ...labelled, file: basename(at === 0 ? folder : file) })),
  );
  return withIndexedSet(readSet(folder), async (app) => {
    const examples: Example[] = [];
    for (const labelled of questions) {
      const { question } = labelled;
      const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: PASSAGES, stages });
      const read = await readCandidates(app.models, question, retrieval);
      const alike = questions.filter((other) => isAnswerable(other) === isAnswerable(labelled));
      const weight = SET_WEIGHT / 2 / alike.length;
      if (read) examples.push({ ...labelled, weight, read, unread: candidatesOf(question, retrieval) });
    }
    return examples;
  });
}

function fitRanking(examples: Example[], kind: "read" | "unread"): Features {
  const choices = examples.map((example) => ({
    weight: example.weight,
    options: example[kind].map((one) => ({ features: one.features, isRight: isAnswer(example, one) })),
  }));
  return fitSoftmax(choices, Object.keys(choices[0]?.options[0]?.features ?? {}));
}

function reply(example: Example, weights: Features) {
  const ranked = rankCandidates(example.read, weights);
  const isRight = chooseQuotes(ranked).some((quote) => isAnswer(example, quote));
  return { ...example, isRight, features: confidenceFeatures(example.question, ranked, true) };
}

function fit(examples: Example[]) {
  const withModels = fitRanking(examples, "read");
  // A missed answer may stand in the quotes in other words, so it teaches nothing about abstaining.
  const replies = examples.map((one) => reply(one, withModels)).filter((one) => one.isRight || !isAnswerable(one));
  return { withModels, confidence: fitLogistic(replies.map((one) => ({ ...one, isTrue: one.isRight }))) };
}

const [handbook, squad] = process.argv.slice(2);
if (!handbook || !squad) throw new Error("Usage: node bench/fit-quotes.ts HANDBOOK_SET SQUAD_SET");
const examples = [...(await examplesOf(handbook, [STORIES_AND_KEYWORDS])), ...(await examplesOf(squad, []))];

const heldOut = crossValidate(
  examples.map((example, group) => ({ ...example, group })),
  fit,
  (example, weights) => {
    const one = reply(example, weights.withModels);
    return { ...one, confidence: chanceOf(one.features, weights.confidence) };
  },
);

for (const [file, replies] of Map.groupBy(heldOut, (one) => one.file)) {
  console.log(file);
  console.table(
    [ANSWERS_FROM, ...THRESHOLDS].map((threshold) => ({
      threshold,
      answered: percent(replies.filter(isAnswerable).map((one) => one.isRight && one.confidence >= threshold)),
      abstained: percent(replies.filter((one) => !isAnswerable(one)).map((one) => one.confidence < threshold)),
    })),
  );
}

const weights = { ...fit(examples), wordsOnly: fitRanking(examples, "unread") };
writeFileSync(new URL("../src/answer/quote-weights.json", import.meta.url), `${JSON.stringify(weights, null, 2)}\n`);
