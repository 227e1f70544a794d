// Fits the weights of the claim checker, and prints its cross-validated figures:
// `node bench/fit-claims.ts RAGTRUTH_SET HANDBOOK_SET`. docs/benchmarks.md describes the sets.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { App } from "../src/app/app.ts";
import { percent, sum } from "../src/evaluate/metrics.ts";
import type { Range } from "../src/text/document.ts";
import { claimFeatures } from "../src/verify/claim-features.ts";
import { examineClaim } from "../src/verify/examine-claim.ts";
import { type VerifyRequest, verifyRequest } from "../src/verify/shapes.ts";
import { splitClaims } from "../src/verify/split-claims.ts";
import { DOUBTED_FROM, faultIn, type Length, lengthOf, verdictOn } from "../src/verify/verdict.ts";
import { evidenceFor } from "../src/verify/verify.ts";
import { crossValidate, fitLogistic } from "./fit-softmax.ts";
import { type LabelledSet, readSet, withIndexedSet } from "./labelled-set.ts";
import { readLines, readParaphrases } from "./paraphrases.ts";

/** There are too few brief answers to fit more. */
const BRIEF_FEATURES = /^(?:bias|novelRun|sharedPairs|neutralOdds|contradictionOdds|entailment)$/;
/** Beside the paraphrases, which are more like the product's own answers. */
const RAGTRUTH_WEIGHT_IN_BRIEF = 0.3;

const labelledAnswer = verifyRequest.extend({ task: z.string(), unsupported: z.array(z.tuple([z.int(), z.int()])) });

type Example = Awaited<ReturnType<typeof exampleOf>>;

async function exampleOf(
  app: App,
  request: VerifyRequest,
  about: { set: string; kind: string; group: number; isBad: boolean },
  isBad: (claim: Range) => boolean,
) {
  const evidence = await evidenceFor(request);
  const claims = splitClaims(request.answer).map(async (claim) => ({
    examination: await examineClaim(app.models, claim.assertion, evidence),
    isBad: isBad(claim),
  }));
  return { ...about, claims: await Promise.all(claims) };
}

async function examplesOf(app: App, ragtruth: string, handbook: LabelledSet): Promise<Example[]> {
  const answers = readLines(join(ragtruth, "answers.jsonl"), labelledAnswer);
  // Answers to one source stay in one fold.
  const groups = [...new Set(answers.map(({ sources }) => sources.join()))];
  const examples = await Array.fromAsync(answers, ({ task, unsupported, ...request }) => {
    const about = {
      set: "ragtruth",
      kind: task,
      group: groups.indexOf(request.sources.join()),
      isBad: unsupported.length > 0,
    };
    return exampleOf(app, request, about, ({ start, end }) =>
      unsupported.some(([from, to]) => from < end && to > start),
    );
  });
  for (const [group, { answer, sources, spoilt }] of (await readParaphrases(app, handbook, "fit")).entries()) {
    for (const { kind, text } of [{ kind: "unaltered", text: answer }, ...spoilt]) {
      const about = { set: "paraphrases", kind, group, isBad: text !== answer };
      examples.push(
        await exampleOf(
          app,
          { answer: text, sources },
          about,
          ({ start, end }) => !answer.includes(text.slice(start, end)),
        ),
      );
    }
  }
  return examples;
}

/** From the claims that the exact checks leave open. */
function fitFor(length: Length, examples: Example[]) {
  const rows = examples.flatMap(({ set, claims }) =>
    claims.flatMap(({ examination, isBad }) => {
      const { findings, logits } = examination;
      const isUsed = length === "long" ? set === "ragtruth" : lengthOf(examination.evidence, claims.length) === "brief";
      if (!isUsed || !logits || faultIn(examination, length)) return [];
      const features = Object.entries(claimFeatures(examination, findings, logits)).filter(
        ([name]) => length === "long" || BRIEF_FEATURES.test(name),
      );
      const weight = length === "brief" && set === "ragtruth" ? RAGTRUTH_WEIGHT_IN_BRIEF : 1;
      return { features: Object.fromEntries(features), isTrue: isBad, weight };
    }),
  );
  return fitLogistic(rows);
}

const fit = (examples: Example[]) => ({ brief: fitFor("brief", examples), long: fitFor("long", examples) });

function figuresOf(heldOut: (Example & { weights: ReturnType<typeof fit> })[]) {
  const graded = heldOut.map((one) => ({
    ...one,
    isFlagged: one.claims.some(
      ({ examination }) =>
        verdictOn(examination, lengthOf(examination.evidence, one.claims.length), one.weights).label !== "entailed",
    ),
  }));
  const flagged = (some: typeof graded) => percent(some.map(({ isFlagged }) => isFlagged));
  const { ragtruth = [], paraphrases = [] } = Object.groupBy(graded, ({ set }) => set);
  const byKind = (some: typeof graded, figure: (alike: typeof graded) => number) =>
    Object.fromEntries([...Map.groupBy(some, ({ kind }) => kind)].map(([kind, alike]) => [kind, figure(alike)]));
  const tasks = byKind(
    ragtruth,
    (alike) =>
      Math.round(5 * (flagged(alike.filter((one) => one.isBad)) + 100 - flagged(alike.filter((one) => !one.isBad)))) /
      10,
  );
  const count = (test: (one: (typeof graded)[number]) => boolean) => ragtruth.filter(test).length;
  const f1 =
    (200 * count((one) => one.isBad && one.isFlagged)) / (count((one) => one.isBad) + count((one) => one.isFlagged));
  const balanced = sum(Object.values(tasks)) / Object.keys(tasks).length;
  return {
    balanced: Number(balanced.toFixed(1)),
    f1: Number(f1.toFixed(1)),
    ...tasks,
    ...byKind(paraphrases, flagged),
  };
}

const [ragtruth, folder] = process.argv.slice(2);
if (!ragtruth || !folder) throw new Error("Usage: node bench/fit-claims.ts RAGTRUTH_SET HANDBOOK_SET");
const handbook = readSet(folder);
const examples = await withIndexedSet(handbook, (app) => examplesOf(app, ragtruth, handbook));
const heldOut = crossValidate(examples, fit, (example, weights) => ({ ...example, weights }));

const chosen = structuredClone(DOUBTED_FROM);
console.table(
  [1, 0.7, 0.85, 1.15, 1.3].map((scale) => {
    for (const length of ["brief", "long"] as const) DOUBTED_FROM[length].chance = scale * chosen[length].chance;
    return { scale, ...figuresOf(heldOut) };
  }),
);
writeFileSync(
  new URL("../src/verify/claim-weights.json", import.meta.url),
  `${JSON.stringify(fit(examples), null, 2)}\n`,
);
