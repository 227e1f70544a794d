import { messageOf } from "../errors.ts";
import type { Degradation } from "./shapes.ts";

/** Runs a stage that the reply can do without, and records why if it has to. */
export async function attempt<Result>(
  stage: Degradation["stage"],
  degraded: Degradation[],
  run: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await run();
  } catch (error) {
    if (!degraded.some((known) => known.stage === stage && known.reason === messageOf(error)))
      degraded.push({ stage, reason: messageOf(error) });
    return undefined;
  }
}
