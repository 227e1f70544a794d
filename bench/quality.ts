// Search and answer quality with default settings: `node bench/quality.ts SET…`. docs/benchmarks.md describes the sets.
import { basename, join } from "node:path";
import { OPERATOR } from "../src/access/reader.ts";
import type { App } from "../src/app/app.ts";
import { retrieve } from "../src/search/retrieve.ts";
import { holdsAnswer, type LabelledQuestion, percent, readQuestions, withIndexedSet } from "./labelled-set.ts";

/** Pasting a whole passage is not answering. */
const LONGEST_ANSWER = 500;

async function inTurn<Result>(questions: LabelledQuestion[], run: (one: LabelledQuestion) => Promise<Result>) {
  const results: Result[] = [];
  const start = performance.now();
  for (const question of questions) results.push(await run(question));
  return { results, msEach: Math.round((performance.now() - start) / questions.length) };
}

function hitsAtFive(app: App, questions: LabelledQuestion[]) {
  return inTurn(questions, async ({ question, gold }) => {
    const { hits } = await retrieve(app, OPERATOR, { graph: app.graph, question, top: 20 });
    return [...new Set(hits.map((hit) => hit.chunk.externalId))].slice(0, 5).some((id) => gold.includes(id));
  });
}

function withoutModels(app: App): App {
  const embedders = { ...app.models.embedders, forLanguage: () => undefined };
  return { ...app, models: { ...app.models, embedders, rerank: async () => [] } };
}

async function grade(app: App, labelled: LabelledQuestion) {
  const { reply } = await app.answer(OPERATOR, { graph: app.graph, question: labelled.question });
  const isAnswerable = labelled.gold.length > 0;
  const holds =
    reply.answer.length <= LONGEST_ANSWER &&
    reply.citations.some(({ externalId, quote }) => labelled.gold.includes(externalId) && holdsAnswer(labelled, quote));
  return { isAnswerable, isRight: isAnswerable ? holds : reply.abstained, isGrounded: reply.trust === "grounded" };
}

for (const folder of process.argv.slice(2)) {
  const questions = readQuestions(join(folder, "questions.jsonl"));
  const answerable = questions.filter(({ gold }) => gold.length > 0);
  await withIndexedSet(folder, async (app) => {
    const keywords = await hitsAtFive(withoutModels(app), answerable);
    const searched = await hitsAtFive(app, answerable);
    const { results, msEach } = await inTurn(questions, (one) => grade(app, one));
    const right = (kept: typeof results) => percent(kept.map((one) => one.isRight));
    console.log(`${basename(folder)}: ${answerable.length} of ${questions.length} questions have an answer`);
    console.table({
      "hit@5, keywords alone": percent(keywords.results),
      "hit@5": percent(searched.results),
      "ms a search": searched.msEach,
      answered: right(results.filter((one) => one.isAnswerable)),
      abstained: right(results.filter((one) => !one.isAnswerable)),
      grounded: percent(results.filter((one) => one.isAnswerable).map((one) => one.isGrounded)),
      "grounded and right": right(results.filter((one) => one.isGrounded)),
      "ms an answer": msEach,
    });
  });
}
