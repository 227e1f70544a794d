// Fits the weights of chains and of the router, and prints cross-validated figures: `node bench/fit-chains.ts SET…`.
// docs/benchmarks.md describes the sets. Chains are found with the present weights, so after adding a feature, give
// it a 0 in weights.json and run this twice.
import { writeFileSync } from "node:fs";
import { OPERATOR } from "../src/access/reader.ts";
import { distinctSources, ndcgAt, percent, recallAt } from "../src/evaluate/metrics.ts";
import { Chances } from "../src/search/chains/chances.ts";
import { CHAIN_WEIGHTS, type ChainWeights, findChains } from "../src/search/chains/find-chains.ts";
import { readQuestion } from "../src/search/chains/question.ts";
import { intentOf, routerFeatures } from "../src/search/chains/router.ts";
import weights from "../src/search/chains/weights.json" with { type: "json" };
import { blendArms } from "../src/search/hits.ts";
import { rankByText, StageLog } from "../src/search/rank-by-text.ts";
import { STAGES } from "../src/search/retrieve.ts";
import { chanceOf, type Features } from "../src/text/linear-model.ts";
import { exampleOf, fitChainWeights } from "./chain-loss.ts";
import { fitSoftmax } from "./fit-softmax.ts";
import { type LabelledSet, openSet, readSet } from "./labelled-set.ts";

const FOLDS = 4;
/** A larger set counts for only this many questions. */
const SET_WEIGHT = 200;

async function casesOf(set: LabelledSet) {
  const app = await openSet(set);
  const sources = await app.store.db.selectFrom("sources").select(["id", "externalId"]).execute();
  const questions = set.questions.filter(({ gold }) => gold.length > 0);
  const cases = [];
  for (const [at, { question, gold }] of questions.entries()) {
    const ranking = await rankByText(app, OPERATOR, { graph: app.graph, question, stages: STAGES }, new StageLog());
    const search = async (chainWeights: ChainWeights) => {
      const read = readQuestion(ranking);
      const { chains } = await findChains(app.store, read, chainWeights);
      const chances = new Chances(chains);
      return { chains, graphScores: chances.graphScores, signals: routerFeatures(read, chances) };
    };
    const goldIds = sources.filter(({ externalId }) => gold.includes(externalId)).map(({ id }) => id);
    const size = { needed: set.needsAny ? 1 : gold.length, weight: Math.min(1, SET_WEIGHT / questions.length) };
    const { chains, signals } = await search(CHAIN_WEIGHTS);
    const example = exampleOf(chains, new Set(goldIds), size);
    cases.push({ set: set.name, fold: at % FOLDS, ranking, goldIds, search, example, signals });
  }
  console.error(`${set.name}: ${cases.length} questions`);
  return { cases, close: app.close };
}

const sets = [];
for (const set of process.argv.slice(2).map(readSet)) sets.push(await casesOf(set));
const cases = sets.flatMap((set) => set.cases);

function fit(some: typeof cases): { chains: ChainWeights; router: Features } {
  const choices = some.map(({ signals, example: { needed, weight } }) => ({
    weight,
    options: [
      { features: signals, isRight: needed > 1 },
      { features: {}, isRight: needed === 1 },
    ],
  }));
  return {
    chains: fitChainWeights(some.map(({ example }) => example)),
    router: fitSoftmax(choices, Object.keys(some[0]?.signals ?? {})),
  };
}

const heldOut = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const fitted = fit(cases.filter((one) => one.fold !== fold));
  for (const { set, ranking, goldIds, search } of cases.filter((one) => one.fold === fold)) {
    const { graphScores, signals } = await search(fitted.chains);
    const intent = intentOf(chanceOf(signals, fitted.router), "signals", []);
    const ranked = blendArms(ranking, { ...intent, graphScores }).slice(0, 20);
    const found = distinctSources(
      ranked.map(({ slot }) => ({ externalId: ranking.index.chunks[slot]?.sourceId ?? "" })),
    );
    heldOut.push({ set, recall: recallAt(5, found, goldIds), ndcg: ndcgAt(10, found, goldIds), intent });
  }
}
console.table(
  [...Map.groupBy(heldOut, ({ set }) => set)].map(([set, rows]) => ({
    set,
    "recall@5": percent(rows.map(({ recall }) => recall)),
    "hit@5": percent(rows.map(({ recall }) => recall > 0)),
    "nDCG@10": percent(rows.map(({ ndcg }) => ndcg)),
    "routed as relational": percent(rows.map(({ intent }) => intent.type === "relational")),
  })),
);

const { chains, router } = fit(cases);
const named = (part: keyof ChainWeights) =>
  Object.fromEntries(Object.keys(weights[part]).map((name, at) => [name, chains[part][at]]));
const fitted = { opening: named("opening"), addition: named("addition"), link: named("link"), router };
writeFileSync(new URL("../src/search/chains/weights.json", import.meta.url), `${JSON.stringify(fitted, null, 2)}\n`);
for (const { close } of sets) await close();
