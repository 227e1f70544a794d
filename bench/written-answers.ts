// Quoted answers beside those of a language model: `node bench/written-answers.ts HANDBOOK_SET:N provider:model`.
import { z } from "zod";
import { OPERATOR } from "../src/access/reader.ts";
import { LONGEST_ANSWER } from "../src/answer/choose-quotes.ts";
import type { App } from "../src/app/app.ts";
import { resolveFollowUp } from "../src/chat/follow-up.ts";
import { readSettings } from "../src/config/settings.ts";
import { sum } from "../src/evaluate/metrics.ts";
import { createModels } from "../src/models/models.ts";
import { holdsAnswer, readSet, withIndexedSet } from "./labelled-set.ts";
import { readLines } from "./paraphrases.ts";

const [folder, name] = process.argv.slice(2);
if (!folder || !name) throw new Error("Usage: node bench/written-answers.ts HANDBOOK_SET:N provider:model");
const handbook = readSet(folder);
const hosted = createModels(readSettings({ ...process.env, TRACEPILOT_MODEL: name }), { waitForDownloads: true });
const followUp = z.object({ before: z.string(), question: z.string(), answers: z.array(z.string()) });
const followUps = readLines(new URL("sets/follow-ups.jsonl", import.meta.url), followUp);

const ask = async (app: App, question: string) =>
  (await app.answer(OPERATOR, { graph: app.graph, question, isTrial: true })).reply;

async function grade(
  app: App,
  question: string,
  { answers, gold }: { answers: string[]; gold?: string[] },
  group: string,
) {
  const started = performance.now();
  const { answer, abstained, citations, trust, model } = await ask(app, question);
  const isCited = citations.some(
    ({ externalId, quote }) => (gold?.includes(externalId) ?? true) && holdsAnswer({ answers }, quote),
  );
  const isRight =
    gold?.length === 0 ? abstained : answer.length <= LONGEST_ANSWER && holdsAnswer({ answers }, answer) && isCited;
  console.error(JSON.stringify({ question, answer, isRight, trust, model }));
  return {
    group,
    isRight,
    isGreen: trust === "grounded",
    isWritten: model !== null,
    seconds: (performance.now() - started) / 1000,
  };
}

async function measure(app: App) {
  const graded = await Array.fromAsync(handbook.questions, (one) =>
    grade(app, one.question, one, one.gold.length > 0 ? "answerable" : "unanswerable"),
  );
  for (const { before, question, answers } of followUps) {
    // The first answer is only context, so it is the quoted one in both modes.
    const { answerer } = app.models;
    app.models.answerer = undefined;
    const turns = [{ standalone: before, reply: await ask(app, before) }];
    app.models.answerer = answerer;
    graded.push(await grade(app, await resolveFollowUp(answerer, { question, turns }, []), { answers }, "follow-up"));
  }
  return [...Map.groupBy(graded, ({ group }) => group)].map(([group, some]) => ({
    group,
    questions: some.length,
    right: some.filter((one) => one.isRight).length,
    green: some.filter((one) => one.isGreen).length,
    greenRight: some.filter((one) => one.isGreen && one.isRight).length,
    written: some.filter((one) => one.isWritten).length,
    seconds: Math.round(sum(some.map((one) => one.seconds)) / some.length),
  }));
}

await withIndexedSet(handbook, async (app) => {
  for (const answerer of [undefined, hosted.answerer]) {
    app.models.answerer = answerer;
    console.log(answerer?.name ?? "quoted");
    console.table(await measure(app));
  }
}).finally(() => hosted.local.close());
