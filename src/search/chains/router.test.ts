import { expect, test } from "vitest";
import { newApp } from "../../../test/fixtures.ts";
import { mockProvider, using } from "../../../test/mock-provider.ts";
import { route } from "./router.ts";
import weights from "./weights.json" with { type: "json" };
import { wordingOf } from "./wording.ts";

const text = "Who approved the budget?";
const question = { wording: wordingOf(text, "en"), ranking: { question: text } };
/** Signals under which a question is relational with these log odds. */
const signalsFor = (logOdds) => ({ bias: logOdds / weights.router.bias });

async function routeWith(reply, logOdds) {
  const provider = await mockProvider();
  provider.intent = reply;
  const { models } = await newApp(using(provider, "TRACEPILOT_MODEL"));
  const degraded = [];
  const intent = await route(question, signalsFor(logOdds), { model: models.router, degraded });
  return { intent, degraded, calls: provider.intentRequests.length };
}

test.each([
  [9, { type: "relational", beta: 0.85, alpha: 0.15 }],
  [-9, { type: "semantic", beta: 0.2, alpha: 0.8 }],
])("signals of %i decide without the model", async (logOdds, intent) => {
  expect(await routeWith("SEMANTIC", logOdds)).toMatchObject({
    intent: { ...intent, decidedBy: "signals", markers: ["who"] },
    calls: 0,
  });
});

test.each([
  ["RELATIONAL", "relational"],
  ["<think>relational?</think> Semantic.", "semantic"],
])("when the signals are unsure, the model's %s decides", async (reply, type) => {
  expect(await routeWith(reply, 0)).toMatchObject({ intent: { type, decidedBy: "model" }, degraded: [], calls: 1 });
});

test.each([[{ status: 401 }], ["The finance team."]])(
  "a model that gives %o leaves it to the signals",
  async (reply) => {
    expect(await routeWith(reply, 0)).toMatchObject({
      intent: { decidedBy: "signals" },
      degraded: [{ stage: "router" }],
    });
  },
);
