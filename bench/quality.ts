// Search and answer quality with default settings: `node bench/quality.ts SET…`. docs/benchmarks.md describes the sets.
import { OPERATOR } from "../src/access/reader.ts";
import { LONGEST_ANSWER } from "../src/answer/choose-quotes.ts";
import type { App } from "../src/app/app.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { compareSearches, DEFAULT_SEARCH } from "../src/evaluate/searches/compare.ts";
import type { NamedSearch } from "../src/evaluate/searches/run-search.ts";
import { holdsAnswer, type LabelledQuestion, readSet, withIndexedSet } from "./labelled-set.ts";

const SEARCHES: NamedSearch[] = [DEFAULT_SEARCH, { name: "keywords", stages: ["keywords"] }];

async function inTurn<Result>(questions: LabelledQuestion[], run: (one: LabelledQuestion) => Promise<Result>) {
  const results: Result[] = [];
  const start = performance.now();
  for (const question of questions) results.push(await run(question));
  return { results, msEach: Math.round((performance.now() - start) / questions.length) };
}

async function grade(app: App, labelled: LabelledQuestion) {
  const { reply } = await app.answer(OPERATOR, { graph: app.graph, question: labelled.question });
  const isAnswerable = labelled.gold.length > 0;
  const holds =
    reply.answer.length <= LONGEST_ANSWER &&
    reply.citations.some(({ externalId, quote }) => labelled.gold.includes(externalId) && holdsAnswer(labelled, quote));
  return { isAnswerable, isRight: isAnswerable ? holds : reply.abstained, isGrounded: reply.trust === "grounded" };
}

for (const set of process.argv.slice(2).map(readSet)) {
  const { questions } = set;
  const answerable = questions.filter(({ gold }) => gold.length > 0);
  await withIndexedSet(set, async (app) => {
    const { figures } = await compareSearches(app, OPERATOR, {
      graph: app.graph,
      cases: questions,
      searches: SEARCHES,
    });
    const [searched, keywords] = figures;
    const { results, msEach } = await inTurn(questions, (one) => grade(app, one));
    const right = (kept: typeof results) => percent(kept.map((one) => one.isRight));
    console.log(`${set.name}: ${answerable.length} of ${questions.length} questions have an answer`);
    console.table({
      "hit@5, keywords alone": keywords?.["hit@5"],
      "hit@5": searched?.["hit@5"],
      "ms a search": searched?.ms,
      answered: right(results.filter((one) => one.isAnswerable)),
      abstained: right(results.filter((one) => !one.isAnswerable)),
      grounded: percent(results.filter((one) => one.isAnswerable).map((one) => one.isGrounded)),
      "grounded and right": right(results.filter((one) => one.isGrounded)),
      "ms an answer": msEach,
    });
  });
}
