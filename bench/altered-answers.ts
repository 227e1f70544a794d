// How often a paraphrased answer keeps the green badge, whole and with one thing changed:
// `node bench/altered-answers.ts HANDBOOK_SET [fit]`. docs/benchmarks.md describes the set.
import { OPERATOR } from "../src/access/reader.ts";
import type { App } from "../src/app/app.ts";
import { percent } from "../src/evaluate/metrics.ts";
import { verify } from "../src/verify/verify.ts";
import { holdsAnswer, readSet, withIndexedSet } from "./labelled-set.ts";
import { readParaphrases } from "./paraphrases.ts";

const [folder, half = "test"] = process.argv.slice(2);
if (!folder || (half !== "fit" && half !== "test"))
  throw new Error("Usage: node bench/altered-answers.ts HANDBOOK_SET [fit]");
const handbook = readSet(folder);

/** The reply when a language model writes `text`, without citations, or when there is none. */
async function replyTo(app: App, question: string, text?: string) {
  app.models.answerer =
    text === undefined
      ? undefined
      : {
          name: "scripted",
          stream: async function* () {
            yield text;
          },
        };
  return (await app.answer(OPERATOR, { graph: app.graph, question, isTrial: true })).reply;
}

const outcomes: { door: string; kind: string; isGreen: boolean }[] = [];
await withIndexedSet(handbook, async (app) => {
  for (const { labelled, sources, answer, spoilt } of await readParaphrases(app, handbook, half)) {
    const quoted = await replyTo(app, labelled.question);
    // An answer can lose only a badge that the question and its passages allow.
    const hasBadge = quoted.trust === "grounded" && holdsAnswer(labelled, quoted.answer);
    for (const { kind, text } of [{ kind: "unaltered", text: answer }, ...spoilt]) {
      const { trust } = await verify(app.models, { answer: text, sources });
      outcomes.push({ door: "verify", kind, isGreen: trust === "grounded" });
      if (!hasBadge) continue;
      const written = await replyTo(app, labelled.question, text);
      // Where all of it is withheld, the user gets the quotes, and the written answer has no badge.
      outcomes.push({ door: "ask", kind, isGreen: written.trust === "grounded" && written.model !== null });
    }
  }
});

for (const [door, ofDoor] of Map.groupBy(outcomes, (one) => one.door)) {
  const altered = ofDoor.filter(({ kind }) => kind !== "unaltered" && kind !== "embellished");
  const rows = [...Map.groupBy(ofDoor, ({ kind }) => kind), ["all altered", altered] as const];
  console.table(
    rows.map(([kind, some]) => ({
      door,
      kind,
      answers: some.length,
      green: percent(some.map(({ isGreen }) => isGreen)),
    })),
  );
}
