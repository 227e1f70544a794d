import { expect } from "vitest";
import { replay } from "../replay/index.ts";

/** Using the wrapped client gives `result`, with a priced span for each request, and replays without one. */
export async function expectPricedAndReplayed({ client, tracer, requests, last }, use, result) {
  const agent = () => tracer.trace("agent", () => use(client));
  expect(await agent()).toEqual(result);
  const replayedSteps = requests.length;
  expect(last().spans.filter((span) => span.status === "success" && span.attributes.costUsd)).toHaveLength(
    replayedSteps,
  );
  expect(await replay(last(), agent)).toEqual({ result, divergence: null, replayedSteps });
  expect(requests).toHaveLength(replayedSteps);
}
