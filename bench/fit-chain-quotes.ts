// Fits the weights that pick an answer from a chain, and prints cross-validated figures:
// `node bench/fit-chain-quotes.ts SET…`. docs/benchmarks.md describes the sets.
import { writeFileSync } from "node:fs";
import { OPERATOR } from "../src/access/reader.ts";
import { PASSAGES } from "../src/answer/answer.ts";
import { chooseFromChain, isChained, placedInChain } from "../src/answer/chain-answer.ts";
import { candidatesOf, type QuoteCandidate, readCandidates } from "../src/answer/quote-candidates.ts";
import { rankCandidates } from "../src/answer/quote-scoring.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { retrieve } from "../src/search/retrieve.ts";
import { fitSoftmax } from "./fit-softmax.ts";
import { isAnswer, type LabelledQuestion, readSet, withIndexedSet } from "./labelled-set.ts";

const FOLDS = 5;

interface Example extends LabelledQuestion {
  set: string;
  read: QuoteCandidate[];
  unread: QuoteCandidate[];
}

const examples: Example[] = [];
for (const set of process.argv.slice(2).map(readSet)) {
  await withIndexedSet(set, async (app) => {
    for (const labelled of set.questions) {
      const { question } = labelled;
      const retrieval = await retrieve(app, OPERATOR, { graph: app.graph, question, top: PASSAGES });
      const onChain = { ...retrieval, hits: retrieval.chain };
      const read = isChained(retrieval) && (await readCandidates(app.models, question, onChain));
      if (!read) continue;
      const placed = (candidates: QuoteCandidate[]) => placedInChain(candidates, question, retrieval);
      examples.push({
        ...labelled,
        set: set.name,
        read: placed(read),
        unread: placed(candidatesOf(question, onChain)),
      });
    }
  });
}

function fit(some: Example[], kind: "read" | "unread") {
  const choices = some.map((example) => ({
    weight: 1,
    options: example[kind].map((one) => ({ features: one.features, isRight: isAnswer(example, one) })),
  }));
  return fitSoftmax(choices, Object.keys(choices[0]?.options[0]?.features ?? {}));
}

const heldOut = Array.from({ length: FOLDS }, (_, fold) => {
  const weights = fit(
    examples.filter((_, at) => at % FOLDS !== fold),
    "read",
  );
  return examples
    .filter((_, at) => at % FOLDS === fold)
    .map((example) => ({ ...example, quotes: chooseFromChain(rankCandidates(example.read, weights)) }));
}).flat();
console.table(
  [...Map.groupBy(heldOut, ({ set }) => set)].map(([set, rows]) => ({
    set,
    chained: rows.length,
    "answer in the chain": percent(rows.map((row) => row.read.some((one) => isAnswer(row, one)))),
    "answer quoted": percent(rows.map((row) => row.quotes.some((one) => isAnswer(row, one)))),
  })),
);

const weights = { withModels: fit(examples, "read"), wordsOnly: fit(examples, "unread") };
writeFileSync(
  new URL("../src/answer/chain-quote-weights.json", import.meta.url),
  `${JSON.stringify(weights, null, 2)}\n`,
);
