import { setImmediate } from "node:timers/promises";
import type { Models } from "../models/models.ts";
import { chancesOf } from "./claim-features.ts";
import type { Candidate, Evidence } from "./evidence.ts";
import { type Examination, examineClaim } from "./examine-claim.ts";
import { type Length, type Verdict, verdictOn } from "./verdict.ts";

/** In characters. */
const SURROUNDINGS = 560;
/** A second try is a second chance for a false claim too, so it must be clear. */
const LEAST_ENTAILMENT = 0.7;

/** The claims of one answer, in order. */
export async function checkClaims(
  models: Models,
  assertions: string[],
  evidence: Evidence,
  length: Length,
): Promise<Verdict[]> {
  // Each claim starts in a turn of its own, so that a long answer does not hold up the server's other requests.
  let turn = Promise.resolve();
  const examinations = await Promise.all(
    assertions.map((assertion) => {
      turn = turn.then(() => setImmediate());
      return turn.then(() => examineClaim(models, assertion, evidence));
    }),
  );

  /** A paraphrase can miss its sentence by its words. That then stands beside the one found, or the last claim's. */
  async function verdictFor(first: Examination, at: number): Promise<Verdict> {
    const verdict = verdictOn(first, length);
    const hasParticularFault = first.findings.length > 0 || first.suspicions.some(({ correction }) => correction);
    if (verdict.label === "entailed" || hasParticularFault || length === "long") return verdict;
    for (const main of new Set([first.found[0], examinations[at - 1]?.found[0]])) {
      const second = main && (await examineClaim(models, first.claim.text, evidence, surroundingsOf(main, evidence)));
      if (!second?.logits || chancesOf(second.logits).entailment < LEAST_ENTAILMENT) continue;
      const revised = verdictOn(second, length);
      if (revised.label === "entailed") return revised;
    }
    return verdict;
  }

  return Promise.all(examinations.map(verdictFor));
}

function surroundingsOf(main: Candidate, { all }: Evidence): Candidate[] {
  let room = SURROUNDINGS - main.sentence.text.length;
  const around = [1, -1, 2].flatMap((step) => {
    const near = all[main.at + step];
    if (near?.sentence.source !== main.sentence.source) return [];
    room -= near.sentence.text.length;
    return room >= 0 ? near : [];
  });
  return [main, ...around];
}
